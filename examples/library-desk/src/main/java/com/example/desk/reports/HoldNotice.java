package com.example.desk.reports;

import com.example.desk.catalog.Book;

public class HoldNotice {
    private static final String[] ENDINGS = {"th", "st", "nd", "rd"};

    public String text(Book book, int position) {
        return "You are " + placeInLine(position) + " in line for " + book.getTitle();
    }

    private static String placeInLine(int position) {
        boolean teen = position % 100 / 10 == 1;
        int digit = position % 10;
        return position + ENDINGS[teen || digit >= ENDINGS.length ? 0 : digit];
    }
}
