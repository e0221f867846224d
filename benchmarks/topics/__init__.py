"""Whether topics are coherent and rightly labelled, and what the genetic algorithm adds."""
