package com.example.desk.loans;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Who is waiting for which book. */
public class Holds {
    private record Ticket(String card, LocalDate expires) {}

    private final Map<String, Deque<Ticket>> waiting = new HashMap<>();

    public int place(String isbn, String card, LocalDate today) {
        Deque<Ticket> line = waiting.computeIfAbsent(isbn, key -> new ArrayDeque<>());
        int position = 1;
        for (Ticket ticket : line) {
            if (ticket.card().equals(card)) {
                return position;
            }
            position++;
        }
        line.addLast(new Ticket(card, today.plusDays(30)));
        return position;
    }

    public Optional<String> next(String isbn, LocalDate today) {
        Deque<Ticket> line = waiting.getOrDefault(isbn, new ArrayDeque<>());
        while (!line.isEmpty()) {
            Ticket ticket = line.removeFirst();
            if (!ticket.expires().isBefore(today)) {
                return Optional.of(ticket.card());
            }
        }
        waiting.remove(isbn);
        return Optional.empty();
    }
}
