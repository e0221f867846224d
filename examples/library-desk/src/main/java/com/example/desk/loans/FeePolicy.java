package com.example.desk.loans;

import java.time.LocalDate;

public interface FeePolicy {
    long lateFeeCents(Loan loan, LocalDate today);

    class Adult implements FeePolicy {
        @Override
        public long lateFeeCents(Loan loan, LocalDate today) {
            long days = loan.daysLate(today);
            if (days <= 2) {
                return 0;
            }
            long fee = 100 + 25 * (days - 2);
            return Math.min(fee, 1_500);
        }
    }

    class Child implements FeePolicy {
        @Override
        public long lateFeeCents(Loan loan, LocalDate today) {
            long days = loan.daysLate(today);
            if (days <= 7) {
                return 0;
            }
            long fee = 50 * (days / 7);
            return Math.min(fee, 300);
        }
    }
}
