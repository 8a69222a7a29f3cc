"""The questions, their answers, and the words that explain them."""
