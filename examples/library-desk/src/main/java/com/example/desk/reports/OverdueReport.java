package com.example.desk.reports;

import com.example.desk.loans.FeePolicy;
import com.example.desk.loans.Loan;
import java.time.LocalDate;
import java.util.List;

public class OverdueReport {
    private final FeePolicy fees;

    public OverdueReport(FeePolicy fees) {
        this.fees = fees;
    }

    public String line(Loan loan, LocalDate today) {
        String authors = join(", ", loan.book().getAuthors());
        return "%s (%s): %d cents".formatted(loan.book().getTitle(), authors, fees.lateFeeCents(loan, today));
    }

    /** Joins the elements into one string, with the delimiter between them. */
    private static String join(String delimiter, List<String> elements) {
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < elements.size(); i++) {
            if (i > 0) {
                joined.append(delimiter);
            }
            joined.append(elements.get(i));
        }
        return joined.toString();
    }
}
