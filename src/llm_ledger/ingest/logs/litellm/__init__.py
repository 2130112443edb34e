"""What LiteLLM says of a call, in its own logs or in those of a tracer."""
