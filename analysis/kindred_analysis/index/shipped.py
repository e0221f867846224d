"""The default ranker's weights, as `python -m benchmarks.fit_ranking` prints them."""

from kindred_analysis.java.declarations import Level

WEIGHTS: dict[Level, dict[str, float]] = {
    "type": {
        "name": 8,
        "member": 2,
        "variable": 1,
        "call": 0.7,
        "type": 0.5,
        "use": 0.1,
        "string": 0.5,
        "comment": 0.4,
        "words": 0.2,
        "pieces": 0.3,
        "title": 0.9,
        "summary": 0.05,
        "tokens": 0,
        "literals": 0.15,
        "structure": 0.8,
        "latent": 0.3,
        "feedback": 0.5,
    },
    "method": {
        "name": 6,
        "member": 2,
        "variable": 1,
        "call": 0.7,
        "type": 0.5,
        "use": 0.1,
        "string": 0.5,
        "comment": 0.4,
        "words": 0.4,
        "pieces": 0.2,
        "title": 0.1,
        "summary": 0.5,
        "tokens": 0.4,
        "literals": 0.2,
        "structure": 0.25,
        "latent": 0.3,
        "feedback": 0,
    },
}
