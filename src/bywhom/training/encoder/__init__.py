"""Fine-tuning the encoder. This alone needs PyTorch: pip install ".[encoder]"."""
