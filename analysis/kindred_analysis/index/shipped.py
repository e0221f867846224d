"""The default ranker's weights, as `python -m benchmarks.fit_ranking` prints them."""

from kindred_analysis.syntax.declarations import Level

WEIGHTS: dict[Level, dict[str, float]] = {
    "type": {
        "name": 20.6,
        "member": 3.51,
        "variable": 0.982,
        "call": 0.425,
        "type": 0.461,
        "use": 0.0926,
        "string": 1.21,
        "comment": 0.353,
        "words": 0.177,
        "latent": 0.481,
        "title": 0.756,
        "summary": 0.0495,
        "tokens": 0,
        "literals": 0.15,
        "structure": 0.969,
        "discount": 0.241,
        "feedback": 0.643,
    },
    "method": {
        "name": 3.22,
        "member": 1.78,
        "variable": 0.865,
        "call": 0.682,
        "type": 0.598,
        "use": 0.218,
        "string": 0.635,
        "comment": 0.695,
        "words": 0.413,
        "latent": 0.299,
        "title": 0.178,
        "summary": 0.394,
        "tokens": 0.54,
        "literals": 0.0642,
        "structure": 0.212,
        "discount": 1.34,
        "feedback": 0,
    },
}
