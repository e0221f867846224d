package com.example.desk.members;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Who is waiting for which study room. */
public class RoomQueue {
    private record Ticket(String card, LocalDate expires) {}

    private final Map<String, Deque<Ticket>> waiting = new HashMap<>();

    public int join(String room, String card, LocalDate today) {
        Deque<Ticket> queue = waiting.computeIfAbsent(room, key -> new ArrayDeque<>());
        int rank = 1;
        for (Ticket ticket : queue) {
            if (ticket.card().equals(card)) {
                return rank;
            }
            rank++;
        }
        queue.addLast(new Ticket(card, today.plusDays(1)));
        return rank;
    }

    public Optional<String> callNext(String room, LocalDate today) {
        Deque<Ticket> queue = waiting.getOrDefault(room, new ArrayDeque<>());
        while (!queue.isEmpty()) {
            Ticket ticket = queue.removeFirst();
            if (!ticket.expires().isBefore(today)) {
                return Optional.of(ticket.card());
            }
        }
        waiting.remove(room);
        return Optional.empty();
    }
}
