"""Tables, charts and reports. This layer presents the engine's numbers and computes none of its own."""
