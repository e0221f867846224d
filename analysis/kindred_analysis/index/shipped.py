"""The default ranker's weights, as `python -m benchmarks.fit_ranking` prints them."""

from kindred_analysis.java.declarations import Level

WEIGHTS: dict[Level, dict[str, float]] = {
    "type": {
        "name": 16,
        "member": 2,
        "variable": 1,
        "call": 0.5,
        "type": 0.5,
        "use": 0.1,
        "string": 1,
        "comment": 0.5,
        "words": 0.3,
        "title": 0.8,
        "summary": 0.05,
        "tokens": 0,
        "literals": 0.15,
        "structure": 0.9,
        "latent": 0.5,
        "feedback": 0.5,
        "discount": 0.3,
    },
    "method": {
        "name": 3,
        "member": 2,
        "variable": 1,
        "call": 0.5,
        "type": 0.5,
        "use": 0.1,
        "string": 0.5,
        "comment": 0.5,
        "words": 0.5,
        "title": 0.1,
        "summary": 0.5,
        "tokens": 0.4,
        "literals": 0.1,
        "structure": 0.25,
        "latent": 0.3,
        "feedback": 0,
        "discount": 1,
    },
}
