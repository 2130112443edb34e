"""Regenerates the price book's seeds from genai-prices, the ECB's rates and our corrections."""
