package com.example.desk.catalog;

public final class Isbn {
    private Isbn() {}

    /** Checks the last digit of an ISBN-13 against the other twelve. */
    public static boolean isValid(String isbn) {
        String digits = isbn.replace("-", "").replace(" ", "");
        if (digits.length() != 13) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < 13; i++) {
            int digit = Character.digit(digits.charAt(i), 10);
            if (digit < 0) {
                return false;
            }
            sum += i % 2 == 0 ? digit : digit * 3;
        }
        return sum % 10 == 0;
    }
}
