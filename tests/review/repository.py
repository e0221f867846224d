"""A git repository to change, and Java to put in it."""

import subprocess

from tests.support import write_files

CHUNK = """
    public static <T> List<List<T>> chunk(List<T> items, int size) {
        if (size <= 0) {
            throw new IllegalArgumentException("size");
        }
        List<List<T>> chunks = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            int end = Math.min(items.size(), start + size);
            chunks.add(new ArrayList<>(items.subList(start, end)));
        }
        return Collections.unmodifiableList(chunks);
    }
"""
DISTANCE = """
    public static int distance(String one, String other) {
        int[] costs = new int[other.length() + 1];
        for (int j = 0; j < costs.length; j++) {
            costs[j] = j;
        }
        for (int i = 1; i <= one.length(); i++) {
            int corner = costs[0]++;
            for (int j = 1; j <= other.length(); j++) {
                int swap = one.charAt(i - 1) == other.charAt(j - 1) ? corner : corner + 1;
                corner = costs[j];
                costs[j] = Math.min(swap, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[other.length()];
    }
"""


def git(folder, *arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always")
    command = ["git", "-C", str(folder), *identity, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def change(root, files):
    """None deletes a file."""
    for name in [name for name, content in files.items() if content is None]:
        (root / name).unlink()
    return write_files(root, {name: content for name, content in files.items() if content is not None})


def commit(root, files):
    change(root, files)
    if not (root / ".git").exists():
        git(root, "init", "--initial-branch=main")
    git(root, "add", "--all")
    git(root, "commit", "--allow-empty", "--message=Change")
    return root
