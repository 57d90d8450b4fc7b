"""Training the encoders. This alone needs PyTorch: pip install ".[encoder]"."""
