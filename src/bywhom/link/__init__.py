"""Across articles: mentions to people, reprints to stories, targets to topics. Pure."""
