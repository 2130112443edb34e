"""Providers' response bodies, whole, streamed or inside a batch job."""
