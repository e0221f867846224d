package com.example.desk.util;

public final class Text {
    private Text() {}

    /** The fewest insertions, deletions and replacements that turn one string into another. */
    public static int editDistance(String from, String to) {
        int[][] distance = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            distance[i][0] = i;
        }
        for (int j = 0; j <= to.length(); j++) {
            distance[0][j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            for (int j = 1; j <= to.length(); j++) {
                int cost = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                int gap = Math.min(distance[i - 1][j], distance[i][j - 1]) + 1;
                distance[i][j] = Math.min(gap, distance[i - 1][j - 1] + cost);
            }
        }
        return distance[from.length()][to.length()];
    }
}
