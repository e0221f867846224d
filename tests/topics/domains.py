"""A workspace whose classes are plainly about three things."""

from itertools import combinations

DOMAINS = {
    "billing": "invoice payment currency taxes refund".split(),
    "flights": "airport runway luggage pilot boarding".split(),
    "garden": "flower compost watering seedling hedge".split(),
}


def class_about(name, words):
    methods = "".join(
        f"    int get{first.title()}Value(int {second}) {{ return {second} + {first}Impl; }}\n"
        for first, second in zip(words, [*words[1:], words[0]], strict=True)
    )
    return f"public class {name} {{\n{methods}}}\n"


def domain_files(domains=DOMAINS, folder="src/main/java"):
    """Ten classes for each domain."""
    return {
        f"{folder}/{domain}/{name}.java": f"package {domain};\n{class_about(name, words)}"
        for domain, words in domains.items()
        for name in (first.title() + second.title() for first, second in combinations(words, 2))
    }
