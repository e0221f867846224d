"""A small shop in which one helper is full of the project's names, and ways to write it a second time."""

from tests.support import java_class

OVERDUE = """
    /** The loans of a member that are past their due date and carry no waiver. */
    public static List<Loan> overdueLoans(Member member, LocalDate today) {
        List<Loan> overdue = new ArrayList<>();
        for (Loan loan : member.getOpenLoans()) {
            if (loan.getDueDate().isBefore(today) && !loan.hasWaiver()) {
                overdue.add(loan);
            }
        }
        return overdue;
    }
"""
LATE = """
    private static Set<Loan> lateItems(LocalDate now, Member borrower) {
        return borrower.getOpenLoans().stream()
                .filter(item -> !item.hasWaiver())
                .filter(item -> item.getDueDate().isBefore(now))
                .collect(Collectors.toSet());
    }
"""
LOOSER = LATE.replace("!item.hasWaiver()", "mail.reaches(item.getBranch())").replace("now,", "now, Mail mail,")
RENEWABLE = """
    static List<Loan> renewable(Member member, Policy policy) {
        return member.getOpenLoans().stream()
                .filter(loan -> loan.getRenewals() < policy.getMaxRenewals() && !loan.getCopy().isReserved())
                .toList();
    }
"""
SHOP = {"Loans.java": java_class("Loans", OVERDUE), "Renewals.java": java_class("Renewals", RENEWABLE)}


def variant(number):
    """One of a crowd: they all read a member's loans, and each has a condition of its own."""
    return OVERDUE.replace("overdueLoans", f"loansFor{number}").replace("!loan.hasWaiver()", f"loan.isKind{number}()")
