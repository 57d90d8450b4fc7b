"""The two papers that bywhom implements, each with its features, baselines and experiments."""
