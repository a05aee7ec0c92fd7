"""A game in progress, its opponents, and its review: what every front end shares."""
