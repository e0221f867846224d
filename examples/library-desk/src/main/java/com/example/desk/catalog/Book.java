package com.example.desk.catalog;

import java.util.List;
import java.util.Objects;

public class Book {
    private final String isbn;
    private final String title;
    private final List<String> authors;

    public Book(String isbn, String title, List<String> authors) {
        if (!Isbn.isValid(isbn)) {
            throw new IllegalArgumentException("Not an ISBN: " + isbn);
        }
        this.isbn = isbn;
        this.title = title;
        this.authors = List.copyOf(authors);
    }

    public String getIsbn() {
        return isbn;
    }

    public String getTitle() {
        return title;
    }

    public List<String> getAuthors() {
        return authors;
    }

    @Override
    public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Book other = (Book) o;
        return Objects.equals(isbn, other.isbn) && Objects.equals(title, other.title);
    }

    @Override
    public int hashCode() {
        return Objects.hash(isbn, title);
    }
}
