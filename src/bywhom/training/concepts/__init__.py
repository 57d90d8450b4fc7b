"""Learning the filter and the statistics that `link.concepts` ships."""
