package com.example.desk.loans;

import com.example.desk.catalog.Book;
import com.example.desk.members.Member;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

public record Loan(Book book, Member borrower, LocalDate due) {
    public long daysLate(LocalDate today) {
        return Math.max(0, ChronoUnit.DAYS.between(due, today));
    }
}
