package com.example.desk.members;

import java.util.ArrayList;
import java.util.List;

/** What a member fills in when giving books to the library. */
public record DonationForm(Member donor, List<String> barcodes) {

    public List<String> problems() {
        List<String> problems = new ArrayList<>();
        for (String barcode : barcodes) {
            if (!barcodeOk(barcode)) {
                problems.add("Please scan " + barcode + " again");
            }
        }
        return problems;
    }

    private static boolean barcodeOk(String scanned) {
        if (scanned == null) return false;
        String code = scanned.replace("-", "").replace(" ", "");
        if (code.length() != 13) return false;
        int total = 0;
        for (int place = 0; place < 13; place++) {
            int n = Character.digit(code.charAt(place), 10);
            if (n < 0) return false;
            total += place % 2 == 0 ? n : n * 3;
        }
        return total % 10 == 0;
    }
}
