package com.example.desk.members;

import java.util.List;

public class MemberSearch {
    private final List<Member> members;

    public MemberSearch(List<Member> members) {
        this.members = members;
    }

    public List<Member> named(String typed) {
        return members.stream().filter(member -> typos(typed, member.getName()) <= 2).toList();
    }

    private static int typos(String typed, String name) {
        int[] above = new int[name.length() + 1];
        java.util.Arrays.setAll(above, column -> column);
        for (int row = 1; row <= typed.length(); row++) {
            int[] here = new int[above.length];
            here[0] = row;
            for (int column = 1; column < here.length; column++) {
                boolean same = typed.charAt(row - 1) == name.charAt(column - 1);
                here[column] = same
                        ? above[column - 1]
                        : 1 + Math.min(above[column - 1], Math.min(above[column], here[column - 1]));
            }
            above = here;
        }
        return above[name.length()];
    }
}
