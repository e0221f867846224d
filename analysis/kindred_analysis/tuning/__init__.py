"""The genetic algorithm, and what it searches and maximises for topics and for the index."""
