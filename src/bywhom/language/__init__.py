"""What is known about English before any article is read."""
