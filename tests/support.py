"""Java and helpers that tests of every front share."""

import json
import subprocess
import sys
from pathlib import Path

KINDRED = [sys.executable, "-m", "kindred_server"]
REPOSITORY = Path(__file__).parent.parent

SLUGIFY = """
    public static String slugify(String title) {
        StringBuilder slug = new StringBuilder();
        boolean pendingDash = false;
        for (char c : title.strip().toCharArray()) {
            if (Character.isLetterOrDigit(c)) {
                if (pendingDash && slug.length() > 0) {
                    slug.append('-');
                }
                slug.append(Character.toLowerCase(c));
                pendingDash = false;
            } else {
                pendingDash = true;
            }
        }
        return slug.toString();
    }
"""
PAGE_KEY = (
    SLUGIFY.replace("slugify", "pageKey")
    .replace("slug", "key")
    .replace("title", "heading")
    .replace("pendingDash", "gap")
)
MEDIAN = """
    public static double median(double[] samples) {
        double[] sorted = Arrays.copyOf(samples, samples.length);
        Arrays.sort(sorted);
        int middle = sorted.length / 2;
        if (sorted.length % 2 == 1) {
            return sorted[middle];
        }
        return (sorted[middle - 1] + sorted[middle]) / 2.0;
    }
"""


def java_class(name, *members, package="shop"):
    return f"package {package};\n\npublic class {name} {{\n{''.join(members)}}}\n"


def write_files(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def run_kindred(*arguments, cwd=None, **options):
    command = [*KINDRED, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120, **options)


def run_json(*arguments, cwd=None):
    result = run_kindred(*arguments, "--format", "json", cwd=cwd)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)
