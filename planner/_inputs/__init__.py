"""What users may ask for: each input declared once, checked, and completed with assumed values."""
