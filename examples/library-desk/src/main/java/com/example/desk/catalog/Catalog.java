package com.example.desk.catalog;

import com.example.desk.util.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public class Catalog {
    private final Map<String, Book> byIsbn = new TreeMap<>();

    public void add(Book book) {
        byIsbn.put(book.getIsbn(), book);
    }

    /** Finds the books whose titles are nearest to a query, which may be misspelt. */
    public List<Book> findByTitle(String query, int limit) {
        return byIsbn.values().stream()
                .sorted(Comparator.comparingInt(book -> Text.editDistance(query, book.getTitle())))
                .limit(limit)
                .toList();
    }
}
