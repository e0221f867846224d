package com.example.desk.members;

import java.util.Objects;

public class Member {
    private final String card;
    private String name;

    public Member(String card, String name) {
        this.card = card;
        this.name = name;
    }

    public String getCard() {
        return card;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    @Override
    public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Member other = (Member) o;
        return Objects.equals(card, other.card) && Objects.equals(name, other.name);
    }

    @Override
    public int hashCode() {
        return Objects.hash(card, name);
    }
}
