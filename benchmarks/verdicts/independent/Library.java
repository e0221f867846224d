import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.zip.*;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public final class Library {
    private static final char[] HEX_DIGITS = "0123456789abcdef".toCharArray();
    private static final int[] ROMAN_VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final String[] ROMAN_SYMBOLS = {
        "M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"
    };
    private static final long[] UNIT_SECONDS = {31_536_000, 2_592_000, 86_400, 3_600, 60, 1};
    private static final String[] UNIT_NAMES = {"year", "month", "day", "hour", "minute", "second"};
    private static final String ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final double EARTH_RADIUS_KM = 6371.0088;
    private static final int BUFFER_SIZE = 8192;

    // task 1
    /** Encodes the bytes as lower-case hexadecimal. */
    public static String toHex(byte[] bytes) {
        Objects.requireNonNull(bytes, "bytes");
        char[] chars = new char[bytes.length * 2];
        for (int i = 0; i < bytes.length; i++) {
            int value = bytes[i] & 0xFF;
            chars[2 * i] = HEX_DIGITS[value >>> 4];
            chars[2 * i + 1] = HEX_DIGITS[value & 0x0F];
        }
        return new String(chars);
    }

    // task 2
    public static byte[] fromHex(String hex) {
        if (hex.length() % 2 != 0) {
            throw new IllegalArgumentException("Hex string must have an even length");
        }
        byte[] bytes = new byte[hex.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            int high = Character.digit(hex.charAt(2 * i), 16);
            int low = Character.digit(hex.charAt(2 * i + 1), 16);
            if (high < 0 || low < 0) {
                throw new IllegalArgumentException("Invalid hex pair at index " + 2 * i);
            }
            bytes[i] = (byte) (high << 4 | low);
        }
        return bytes;
    }

    // task 3
    /** Formats a non-negative duration as HH:mm:ss. */
    public static String formatDuration(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("duration must not be negative");
        }
        long totalSeconds = duration.getSeconds();
        long hours = totalSeconds / 3600;
        long minutes = totalSeconds % 3600 / 60;
        long seconds = totalSeconds % 60;
        return String.format(Locale.ROOT, "%02d:%02d:%02d", hours, minutes, seconds);
    }

    // task 4
    /** Parses text such as "1h30m" into seconds. */
    public static long parseDuration(String text) {
        if (text == null || !text.matches("(\\d+[dhms])+")) {
            throw new IllegalArgumentException("Invalid duration: " + text);
        }
        long seconds = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isDigit(c)) {
                long amount = Long.parseLong(text.substring(start, i));
                long factor = switch (c) {
                    case 'd' -> 86_400;
                    case 'h' -> 3_600;
                    case 'm' -> 60;
                    default -> 1;
                };
                seconds = Math.addExact(seconds, Math.multiplyExact(amount, factor));
                start = i + 1;
            }
        }
        return seconds;
    }

    // task 5
    public static String timeAgo(Instant instant, Instant now) {
        if (instant.isAfter(now)) {
            throw new IllegalArgumentException("instant is in the future");
        }
        long elapsed = Duration.between(instant, now).getSeconds();
        for (int i = 0; i < UNIT_SECONDS.length; i++) {
            long count = elapsed / UNIT_SECONDS[i];
            if (count > 0) {
                return count + " " + UNIT_NAMES[i] + (count == 1 ? "" : "s") + " ago";
            }
        }
        return "just now";
    }

    // task 6
    /** Returns the number followed by its English ordinal suffix. */
    public static String ordinal(int number) {
        int lastTwo = Math.abs(number % 100);
        if (lastTwo >= 11 && lastTwo <= 13) {
            return number + "th";
        }
        return switch (lastTwo % 10) {
            case 1 -> number + "st";
            case 2 -> number + "nd";
            case 3 -> number + "rd";
            default -> number + "th";
        };
    }

    // task 7
    public static String toRoman(int number) {
        if (number < 1 || number > 3999) {
            throw new IllegalArgumentException("number must be between 1 and 3999: " + number);
        }
        StringBuilder result = new StringBuilder();
        int remaining = number;
        for (int i = 0; i < ROMAN_VALUES.length; i++) {
            while (remaining >= ROMAN_VALUES[i]) {
                result.append(ROMAN_SYMBOLS[i]);
                remaining -= ROMAN_VALUES[i];
            }
        }
        return result.toString();
    }

    // task 8
    /** Parses a Roman numeral, ignoring case. */
    public static int parseRoman(String numeral) {
        String upper = numeral.toUpperCase(Locale.ROOT);
        int result = 0;
        int position = 0;
        for (int i = 0; i < ROMAN_SYMBOLS.length; i++) {
            while (upper.startsWith(ROMAN_SYMBOLS[i], position)) {
                result += ROMAN_VALUES[i];
                position += ROMAN_SYMBOLS[i].length();
            }
        }
        if (position == 0 || position != upper.length()) {
            throw new IllegalArgumentException("Invalid Roman numeral: " + numeral);
        }
        return result;
    }

    // task 9
    public static String abbreviateCount(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("count must not be negative");
        }
        if (count < 1000) {
            return Long.toString(count);
        }
        double value = count / 1000.0;
        int unit = 0;
        while (value >= 999.95) {
            value /= 1000;
            unit++;
        }
        return String.format(Locale.ROOT, "%.1f%c", value, "kMGTPE".charAt(unit));
    }

    // task 10
    /** Converts camelCase to snake_case, keeping acronyms together. */
    public static String toSnakeCase(String text) {
        Objects.requireNonNull(text, "text");
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (i > 0 && Character.isUpperCase(c)) {
                boolean afterUpper = Character.isUpperCase(text.charAt(i - 1));
                boolean beforeLower = i + 1 < text.length() && Character.isLowerCase(text.charAt(i + 1));
                if (!afterUpper || beforeLower) {
                    result.append('_');
                }
            }
            result.append(Character.toLowerCase(c));
        }
        return result.toString();
    }

    // task 11
    public static String toCamelCase(String text) {
        Objects.requireNonNull(text, "text");
        StringBuilder result = new StringBuilder(text.length());
        boolean upperNext = false;
        for (char c : text.toCharArray()) {
            if (c == '_') {
                upperNext = result.length() > 0;
            } else {
                result.append(upperNext ? Character.toUpperCase(c) : Character.toLowerCase(c));
                upperNext = false;
            }
        }
        return result.toString();
    }

    // task 12
    /** Capitalizes the first letter of each whitespace-separated word. */
    public static String capitalizeWords(String text) {
        Objects.requireNonNull(text, "text");
        char[] chars = text.toCharArray();
        boolean wordStart = true;
        for (int i = 0; i < chars.length; i++) {
            if (Character.isWhitespace(chars[i])) {
                wordStart = true;
            } else if (wordStart) {
                chars[i] = Character.toTitleCase(chars[i]);
                wordStart = false;
            }
        }
        return new String(chars);
    }

    // task 13
    public static String escapeHtml(String text) {
        Objects.requireNonNull(text, "text");
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                case '\'' -> escaped.append("&#39;");
                default -> escaped.append(c);
            }
        }
        return escaped.toString();
    }

    // task 14
    /** Escapes text for use inside a JSON string literal. */
    public static String escapeJson(String text) {
        Objects.requireNonNull(text, "text");
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"' -> escaped.append("\\\"");
                case '\\' -> escaped.append("\\\\");
                case '\b' -> escaped.append("\\b");
                case '\f' -> escaped.append("\\f");
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> escaped.append(c < 0x20 ? String.format("\\u%04x", (int) c) : String.valueOf(c));
            }
        }
        return escaped.toString();
    }

    // task 15
    public static String stripTags(String html) {
        Objects.requireNonNull(html, "html");
        StringBuilder text = new StringBuilder(html.length());
        boolean inTag = false;
        for (int i = 0; i < html.length(); i++) {
            char c = html.charAt(i);
            if (c == '<') {
                inTag = true;
            } else if (c == '>' && inTag) {
                inTag = false;
            } else if (!inTag) {
                text.append(c);
            }
        }
        return text.toString();
    }

    // task 16
    /** Truncates at a word boundary so that the result, ellipsis included, fits in maxLength. */
    public static String truncate(String text, int maxLength) {
        if (maxLength < 4) {
            throw new IllegalArgumentException("maxLength must be at least 4");
        }
        if (text.length() <= maxLength) {
            return text;
        }
        int limit = maxLength - 3;
        int end = limit;
        while (end > 0 && !Character.isWhitespace(text.charAt(end))) {
            end--;
        }
        return text.substring(0, end == 0 ? limit : end).stripTrailing() + "...";
    }

    // task 17
    public static String mask(String text, char maskChar) {
        Objects.requireNonNull(text, "text");
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length - 4; i++) {
            chars[i] = maskChar;
        }
        return new String(chars);
    }

    // task 18
    /** Masks all of the local part except its first character. */
    public static String maskEmail(String email) {
        int at = email.lastIndexOf('@');
        if (at < 1) {
            throw new IllegalArgumentException("Not an e-mail address");
        }
        StringBuilder masked = new StringBuilder(email);
        for (int i = 1; i < at; i++) {
            masked.setCharAt(i, '*');
        }
        return masked.toString();
    }

    // task 19
    public static int countOccurrences(String text, String substring) {
        if (substring.isEmpty()) {
            throw new IllegalArgumentException("substring must not be empty");
        }
        int count = 0;
        int index = text.indexOf(substring);
        while (index >= 0) {
            count++;
            index = text.indexOf(substring, index + substring.length());
        }
        return count;
    }

    // task 20
    /** Returns the least number of single-character edits that turn a into b. */
    public static int levenshtein(CharSequence a, CharSequence b) {
        int[] previous = new int[b.length() + 1];
        int[] current = new int[b.length() + 1];
        for (int j = 0; j <= b.length(); j++) {
            previous[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            current[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int cost = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                current[j] = Math.min(Math.min(current[j - 1], previous[j]) + 1, previous[j - 1] + cost);
            }
            int[] swap = previous;
            previous = current;
            current = swap;
        }
        return previous[b.length()];
    }

    // task 21
    public static String longestCommonPrefix(String... strings) {
        if (strings == null || strings.length == 0) {
            return "";
        }
        String first = strings[0];
        for (int i = 0; i < first.length(); i++) {
            for (int j = 1; j < strings.length; j++) {
                if (i == strings[j].length() || strings[j].charAt(i) != first.charAt(i)) {
                    return first.substring(0, i);
                }
            }
        }
        return first;
    }

    // task 22
    /** Tests for a palindrome, considering only letters and digits and ignoring case. */
    public static boolean isPalindrome(String text) {
        int left = 0;
        int right = text.length() - 1;
        while (left < right) {
            if (!Character.isLetterOrDigit(text.charAt(left))) {
                left++;
            } else if (!Character.isLetterOrDigit(text.charAt(right))) {
                right--;
            } else if (Character.toLowerCase(text.charAt(left)) != Character.toLowerCase(text.charAt(right))) {
                return false;
            } else {
                left++;
                right--;
            }
        }
        return true;
    }

    // task 23
    public static boolean isBalanced(String text) {
        Objects.requireNonNull(text, "text");
        Deque<Integer> stack = new ArrayDeque<>();
        for (int i = 0; i < text.length(); i++) {
            int open = "([{".indexOf(text.charAt(i));
            int close = ")]}".indexOf(text.charAt(i));
            if (open >= 0) {
                stack.push(open);
            } else if (close >= 0 && (stack.isEmpty() || stack.pop() != close)) {
                return false;
            }
        }
        return stack.isEmpty();
    }

    // task 24
    /** Parses a query string; the last value of a repeated key wins. */
    public static Map<String, String> parseQueryString(String query) {
        Objects.requireNonNull(query, "query");
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : query.split("&")) {
            if (pair.isEmpty()) {
                continue;
            }
            int equals = pair.indexOf('=');
            String key = equals < 0 ? pair : pair.substring(0, equals);
            String value = equals < 0 ? "" : pair.substring(equals + 1);
            parameters.put(
                    URLDecoder.decode(key, StandardCharsets.UTF_8), URLDecoder.decode(value, StandardCharsets.UTF_8));
        }
        return parameters;
    }

    // task 25
    public static String buildQueryString(Map<String, String> parameters) {
        Objects.requireNonNull(parameters, "parameters");
        StringBuilder query = new StringBuilder();
        for (Map.Entry<String, String> entry : parameters.entrySet()) {
            if (query.length() > 0) {
                query.append('&');
            }
            query.append(URLEncoder.encode(entry.getKey(), StandardCharsets.UTF_8));
            if (entry.getValue() != null) {
                query.append('=').append(URLEncoder.encode(entry.getValue(), StandardCharsets.UTF_8));
            }
        }
        return query.toString();
    }

    // task 26
    /** Replaces ${name} placeholders, leaving unknown ones untouched. */
    public static String interpolate(String template, Map<String, ?> values) {
        Objects.requireNonNull(values, "values");
        StringBuilder result = new StringBuilder();
        int position = 0;
        int start;
        while ((start = template.indexOf("${", position)) >= 0) {
            int end = template.indexOf('}', start);
            if (end < 0) {
                break;
            }
            Object value = values.get(template.substring(start + 2, end));
            result.append(template, position, start);
            result.append(value != null ? value : template.substring(start, end + 1));
            position = end + 1;
        }
        return result.append(template, position, template.length()).toString();
    }

    // task 27
    public static boolean wildcardMatch(String text, String pattern) {
        boolean[] matches = new boolean[text.length() + 1];
        matches[0] = true;
        for (char p : pattern.toCharArray()) {
            if (p == '*') {
                for (int i = 1; i <= text.length(); i++) {
                    matches[i] |= matches[i - 1];
                }
            } else {
                for (int i = text.length(); i > 0; i--) {
                    matches[i] = matches[i - 1] && (p == '?' || p == text.charAt(i - 1));
                }
                matches[0] = false;
            }
        }
        return matches[text.length()];
    }

    // task 28
    /** Returns the extension without its dot, or an empty string if there is none. */
    public static String getExtension(String fileName) {
        Objects.requireNonNull(fileName, "fileName");
        int separator = Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\'));
        int dot = fileName.lastIndexOf('.');
        if (dot <= separator + 1) {
            return "";
        }
        return fileName.substring(dot + 1);
    }

    // task 29
    public static String sanitizeFileName(String fileName) {
        if (fileName.isEmpty() || fileName.equals(".") || fileName.equals("..")) {
            return "_";
        }
        StringBuilder result = new StringBuilder(fileName.length());
        for (int i = 0; i < fileName.length(); i++) {
            char c = fileName.charAt(i);
            boolean forbidden = Character.isISOControl(c) || "\\/:*?\"<>|".indexOf(c) >= 0;
            result.append(forbidden ? '_' : c);
        }
        return result.toString();
    }

    // task 30
    /** Resolves the "." and ".." segments of a slash-separated path. */
    public static String normalizePath(String path) {
        boolean absolute = path.startsWith("/");
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/")) {
            if (segment.equals("..")) {
                if (!segments.isEmpty() && !segments.getLast().equals("..")) {
                    segments.removeLast();
                } else if (!absolute) {
                    segments.addLast(segment);
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.addLast(segment);
            }
        }
        String result = (absolute ? "/" : "") + String.join("/", segments);
        return result.isEmpty() ? "." : result;
    }

    // task 31
    public static boolean isValidIpv4(String address) {
        if (address == null) {
            return false;
        }
        String[] octets = address.split("\\.", -1);
        if (octets.length != 4) {
            return false;
        }
        for (String octet : octets) {
            if (!octet.matches("0|[1-9][0-9]{0,2}") || Integer.parseInt(octet) > 255) {
                return false;
            }
        }
        return true;
    }

    // task 32
    /** Converts a dotted-quad address to its unsigned 32-bit value. */
    public static long ipv4ToLong(String address) {
        String[] octets = address.split("\\.", -1);
        if (octets.length != 4) {
            throw new IllegalArgumentException("Invalid IPv4 address: " + address);
        }
        long result = 0;
        for (String octet : octets) {
            int value = Integer.parseInt(octet);
            if (value < 0 || value > 255) {
                throw new IllegalArgumentException("Octet out of range: " + octet);
            }
            result = result << 8 | value;
        }
        return result;
    }

    // task 33
    public static boolean isValidLuhn(String number) {
        if (number == null || number.length() < 2) {
            return false;
        }
        int sum = 0;
        boolean alternate = false;
        for (int i = number.length() - 1; i >= 0; i--) {
            int digit = number.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            if (alternate) {
                digit = digit > 4 ? digit * 2 - 9 : digit * 2;
            }
            sum += digit;
            alternate = !alternate;
        }
        return sum % 10 == 0;
    }

    // task 34
    /** Verifies the check digit of an ISBN-13 or EAN-13; hyphens are ignored. */
    public static boolean isValidIsbn13(String isbn) {
        String digits = Objects.requireNonNull(isbn, "isbn").replace("-", "");
        if (digits.length() != 13) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < 13; i++) {
            int digit = digits.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            sum += i % 2 == 0 ? digit : 3 * digit;
        }
        return sum % 10 == 0;
    }

    // task 35
    public static boolean isStrongPassword(CharSequence password, int minLength) {
        if (password == null || password.length() < minLength) {
            return false;
        }
        boolean hasUpper = false;
        boolean hasLower = false;
        boolean hasDigit = false;
        for (int i = 0; i < password.length(); i++) {
            char c = password.charAt(i);
            hasUpper |= Character.isUpperCase(c);
            hasLower |= Character.isLowerCase(c);
            hasDigit |= Character.isDigit(c);
        }
        return hasUpper && hasLower && hasDigit;
    }

    // task 36
    /** Returns a securely generated string of ASCII letters and digits. */
    public static String randomAlphanumeric(int length) {
        if (length < 0) {
            throw new IllegalArgumentException("length must not be negative");
        }
        StringBuilder result = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            result.append(ALPHANUMERIC.charAt(RANDOM.nextInt(ALPHANUMERIC.length())));
        }
        return result.toString();
    }

    // task 37
    public static int[] parseHexColor(String color) {
        if (color == null || !color.matches("#[0-9a-fA-F]{6}")) {
            throw new IllegalArgumentException("Expected #RRGGBB: " + color);
        }
        int[] rgb = new int[3];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = Integer.parseInt(color.substring(1 + 2 * i, 3 + 2 * i), 16);
        }
        return rgb;
    }

    // task 38
    /** Returns the WCAG relative luminance, from 0 to 1. */
    public static double relativeLuminance(int red, int green, int blue) {
        int[] channels = {red, green, blue};
        double[] linear = new double[3];
        for (int i = 0; i < channels.length; i++) {
            if (channels[i] < 0 || channels[i] > 255) {
                throw new IllegalArgumentException("Channel out of range: " + channels[i]);
            }
            double value = channels[i] / 255.0;
            linear[i] = value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
        }
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    }

    // task 39
    /** Returns the great-circle distance in kilometres. */
    public static double haversine(double lat1, double lon1, double lat2, double lon2) {
        if (Math.abs(lat1) > 90 || Math.abs(lat2) > 90) {
            throw new IllegalArgumentException("Latitude must be between -90 and 90");
        }
        double sinLat = Math.sin(Math.toRadians(lat2 - lat1) / 2);
        double sinLon = Math.sin(Math.toRadians(lon2 - lon1) / 2);
        double a = sinLat * sinLat
                + Math.cos(Math.toRadians(lat1)) * Math.cos(Math.toRadians(lat2)) * sinLon * sinLon;
        return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(a)));
    }

    // task 40
    public static boolean pointInPolygon(double x, double y, double[] xs, double[] ys) {
        if (xs.length != ys.length || xs.length < 3) {
            throw new IllegalArgumentException("A polygon needs at least three complete vertices");
        }
        boolean inside = false;
        for (int i = 0, j = xs.length - 1; i < xs.length; j = i++) {
            if ((ys[i] > y) != (ys[j] > y) && x < (xs[j] - xs[i]) * (y - ys[i]) / (ys[j] - ys[i]) + xs[i]) {
                inside = !inside;
            }
        }
        return inside;
    }

    // task 41
    public static double median(double[] values) {
        if (values == null || values.length == 0) {
            throw new IllegalArgumentException("values must not be empty");
        }
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int middle = sorted.length / 2;
        if (sorted.length % 2 == 1) {
            return sorted[middle];
        }
        return (sorted[middle - 1] + sorted[middle]) / 2;
    }

    // task 42
    /** Returns the population standard deviation. */
    public static double standardDeviation(double[] values) {
        if (values == null || values.length == 0) {
            throw new IllegalArgumentException("values must not be empty");
        }
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        double mean = sum / values.length;
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return Math.sqrt(squares / values.length);
    }

    // task 43
    /** Returns the p-th percentile, interpolating linearly between ranks. */
    public static double percentile(double[] values, double p) {
        if (values.length == 0 || !(p >= 0 && p <= 100)) {
            throw new IllegalArgumentException("Need at least one value and p between 0 and 100");
        }
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double rank = p / 100 * (sorted.length - 1);
        int lower = (int) Math.floor(rank);
        int upper = (int) Math.ceil(rank);
        return sorted[lower] + (rank - lower) * (sorted[upper] - sorted[lower]);
    }

    // task 44
    public static double[] movingAverage(double[] values, int window) {
        if (window < 1 || window > values.length) {
            throw new IllegalArgumentException("Invalid window: " + window);
        }
        double[] averages = new double[values.length - window + 1];
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
            if (i >= window - 1) {
                averages[i - window + 1] = sum / window;
                sum -= values[i - window + 1];
            }
        }
        return averages;
    }

    // task 45
    /** Returns the cosine of the angle between the vectors, or 0 if either is zero. */
    public static double cosineSimilarity(double[] a, double[] b) {
        if (a.length != b.length) {
            throw new IllegalArgumentException("Vectors must have the same length");
        }
        double dot = 0;
        double normA = 0;
        double normB = 0;
        for (int i = 0; i < a.length; i++) {
            dot += a[i] * b[i];
            normA += a[i] * a[i];
            normB += b[i] * b[i];
        }
        return normA == 0 || normB == 0 ? 0 : dot / (Math.sqrt(normA) * Math.sqrt(normB));
    }

    // task 46
    public static boolean isPrime(long n) {
        if (n < 4) {
            return n > 1;
        }
        if (n % 2 == 0 || n % 3 == 0) {
            return false;
        }
        for (long i = 5; i <= n / i; i += 6) {
            if (n % i == 0 || n % (i + 2) == 0) {
                return false;
            }
        }
        return true;
    }

    // task 47
    /** Computes base to the power of exponent, modulo modulus. */
    public static int modPow(long base, long exponent, int modulus) {
        if (modulus <= 0 || exponent < 0) {
            throw new IllegalArgumentException("modulus must be positive and exponent non-negative");
        }
        long result = 1 % modulus;
        long square = Math.floorMod(base, modulus);
        for (long e = exponent; e > 0; e >>= 1) {
            if ((e & 1) == 1) {
                result = result * square % modulus;
            }
            square = square * square % modulus;
        }
        return (int) result;
    }

    // task 48
    public static double round(double value, int places) {
        if (places < 0) {
            throw new IllegalArgumentException("places must not be negative");
        }
        if (!Double.isFinite(value)) {
            return value;
        }
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).doubleValue();
    }

    // task 49
    /** Returns the length of a Gregorian month, January being 1. */
    public static int daysInMonth(int year, int month) {
        if (month < 1 || month > 12) {
            throw new IllegalArgumentException("Invalid month: " + month);
        }
        boolean leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        return switch (month) {
            case 2 -> leap ? 29 : 28;
            case 4, 6, 9, 11 -> 30;
            default -> 31;
        };
    }

    // task 50
    public static int calculateAge(LocalDate birthDate, LocalDate today) {
        if (birthDate.isAfter(today)) {
            throw new IllegalArgumentException("birthDate is in the future");
        }
        int age = today.getYear() - birthDate.getYear();
        int months = today.getMonthValue() - birthDate.getMonthValue();
        if (months < 0 || (months == 0 && today.getDayOfMonth() < birthDate.getDayOfMonth())) {
            age--;
        }
        return age;
    }

    // task 51
    /** Merges overlapping {start, end} pairs without modifying the input. */
    public static List<int[]> mergeIntervals(List<int[]> intervals) {
        List<int[]> sorted = new ArrayList<>(Objects.requireNonNull(intervals, "intervals"));
        sorted.sort(Comparator.comparingInt(interval -> interval[0]));
        List<int[]> merged = new ArrayList<>();
        int[] current = null;
        for (int[] interval : sorted) {
            if (current != null && interval[0] <= current[1]) {
                current[1] = Math.max(current[1], interval[1]);
            } else {
                current = interval.clone();
                merged.add(current);
            }
        }
        return merged;
    }

    // task 52
    public static <T, K> Map<K, List<T>> groupBy(List<T> list, Function<? super T, ? extends K> keyFunction) {
        Objects.requireNonNull(keyFunction, "keyFunction");
        Map<K, List<T>> groups = new LinkedHashMap<>();
        for (T element : list) {
            K key = keyFunction.apply(element);
            groups.computeIfAbsent(key, k -> new ArrayList<>()).add(element);
        }
        return groups;
    }

    // task 53
    /** Indexes the elements by key, rejecting duplicate keys. */
    public static <T, K> Map<K, T> indexBy(List<T> list, Function<? super T, ? extends K> keyFunction) {
        Objects.requireNonNull(keyFunction, "keyFunction");
        Map<K, T> index = new LinkedHashMap<>();
        for (T element : list) {
            K key = keyFunction.apply(element);
            if (index.containsKey(key)) {
                throw new IllegalArgumentException("Duplicate key: " + key);
            }
            index.put(key, element);
        }
        return index;
    }

    // task 54
    public static <T, K> List<T> distinctBy(List<T> list, Function<? super T, ? extends K> keyFunction) {
        Objects.requireNonNull(keyFunction, "keyFunction");
        Set<K> seen = new HashSet<>();
        List<T> result = new ArrayList<>();
        for (T element : list) {
            if (seen.add(keyFunction.apply(element))) {
                result.add(element);
            }
        }
        return result;
    }

    // task 55
    /** Counts each element, in order of first appearance. */
    public static <T> Map<T, Integer> frequencies(Iterable<? extends T> elements) {
        Objects.requireNonNull(elements, "elements");
        Map<T, Integer> counts = new LinkedHashMap<>();
        for (T element : elements) {
            counts.put(element, counts.getOrDefault(element, 0) + 1);
        }
        return counts;
    }

    // task 56
    public static <T> T mostFrequent(Collection<? extends T> elements) {
        if (elements.isEmpty()) {
            throw new NoSuchElementException("elements is empty");
        }
        Map<T, Integer> counts = new HashMap<>();
        T best = null;
        int bestCount = 0;
        for (T element : elements) {
            int count = counts.merge(element, 1, Integer::sum);
            if (count > bestCount) {
                best = element;
                bestCount = count;
            }
        }
        return best;
    }

    // task 57
    public static <T> Set<T> findDuplicates(Iterable<? extends T> elements) {
        Objects.requireNonNull(elements, "elements");
        Set<T> seen = new HashSet<>();
        Set<T> duplicates = new LinkedHashSet<>();
        for (T element : elements) {
            if (!seen.add(element)) {
                duplicates.add(element);
            }
        }
        return duplicates;
    }

    // task 58
    /** Returns the n greatest elements, greatest first. */
    public static <T> List<T> topN(Iterable<? extends T> elements, int n, Comparator<? super T> comparator) {
        if (n < 0) {
            throw new IllegalArgumentException("n must not be negative");
        }
        PriorityQueue<T> heap = new PriorityQueue<>(comparator);
        for (T element : elements) {
            heap.add(element);
            if (heap.size() > n) {
                heap.poll();
            }
        }
        List<T> result = new ArrayList<>(heap);
        result.sort(Collections.reverseOrder(comparator));
        return result;
    }

    // task 59
    /** Swaps keys and values; the values must be unique. */
    public static <K, V> Map<V, K> invert(Map<K, V> map) {
        Objects.requireNonNull(map, "map");
        Map<V, K> inverted = new LinkedHashMap<>();
        for (Map.Entry<K, V> entry : map.entrySet()) {
            if (inverted.containsKey(entry.getValue())) {
                throw new IllegalArgumentException("Duplicate value: " + entry.getValue());
            }
            inverted.put(entry.getValue(), entry.getKey());
        }
        return inverted;
    }

    // task 60
    public static <K, V extends Comparable<? super V>> Map<K, V> sortByValue(Map<K, V> map) {
        Objects.requireNonNull(map, "map");
        List<Map.Entry<K, V>> entries = new ArrayList<>(map.entrySet());
        entries.sort(Map.Entry.comparingByValue());
        Map<K, V> sorted = new LinkedHashMap<>();
        for (Map.Entry<K, V> entry : entries) {
            sorted.put(entry.getKey(), entry.getValue());
        }
        return sorted;
    }

    // task 61
    /** Merges two maps into a new one, combining the values of shared keys. */
    public static <K, V> Map<K, V> mergeMaps(Map<K, V> first, Map<K, V> second, BinaryOperator<V> combiner) {
        Objects.requireNonNull(combiner, "combiner");
        Map<K, V> merged = new LinkedHashMap<>(first);
        for (Map.Entry<K, V> entry : second.entrySet()) {
            K key = entry.getKey();
            if (merged.containsKey(key)) {
                merged.put(key, combiner.apply(merged.get(key), entry.getValue()));
            } else {
                merged.put(key, entry.getValue());
            }
        }
        return merged;
    }

    // task 62
    public static <A, B, R> List<R> zipWith(List<A> first, List<B> second, BiFunction<? super A, ? super B, R> zipper) {
        Objects.requireNonNull(zipper, "zipper");
        List<R> result = new ArrayList<>(Math.min(first.size(), second.size()));
        Iterator<A> left = first.iterator();
        Iterator<B> right = second.iterator();
        while (left.hasNext() && right.hasNext()) {
            result.add(zipper.apply(left.next(), right.next()));
        }
        return result;
    }

    // task 63
    /** Alternates the elements of two lists, then appends the rest of the longer. */
    public static <T> List<T> interleave(List<? extends T> first, List<? extends T> second) {
        List<T> result = new ArrayList<>(first.size() + second.size());
        Iterator<? extends T> left = first.iterator();
        Iterator<? extends T> right = second.iterator();
        while (left.hasNext() || right.hasNext()) {
            if (left.hasNext()) {
                result.add(left.next());
            }
            if (right.hasNext()) {
                result.add(right.next());
            }
        }
        return result;
    }

    // task 64
    /** Returns a copy rotated to the right; a negative distance rotates left. */
    public static <T> List<T> rotate(List<T> list, int distance) {
        int size = Objects.requireNonNull(list, "list").size();
        List<T> rotated = new ArrayList<>(size);
        if (size > 0) {
            int split = size - Math.floorMod(distance, size);
            rotated.addAll(list.subList(split, size));
            rotated.addAll(list.subList(0, split));
        }
        return rotated;
    }

    // task 65
    /** Returns the given page, counting from 1. */
    public static <T> List<T> paginate(List<T> list, int page, int pageSize) {
        if (page < 1 || pageSize < 1) {
            throw new IllegalArgumentException("page and pageSize must be positive");
        }
        long from = (long) (page - 1) * pageSize;
        if (from >= list.size()) {
            return new ArrayList<>();
        }
        int to = (int) Math.min(from + pageSize, list.size());
        return new ArrayList<>(list.subList((int) from, to));
    }

    // task 66
    public static <T> List<T> sample(List<T> list, int n, Random random) {
        if (n < 0 || n > list.size()) {
            throw new IllegalArgumentException("Invalid sample size: " + n);
        }
        List<T> pool = new ArrayList<>(list);
        for (int i = 0; i < n; i++) {
            Collections.swap(pool, i, i + random.nextInt(pool.size() - i));
        }
        return new ArrayList<>(pool.subList(0, n));
    }

    // task 67
    public static <T> List<List<T>> permutations(List<T> list) {
        List<List<T>> result = new ArrayList<>();
        if (list.isEmpty()) {
            result.add(new ArrayList<>());
            return result;
        }
        for (int i = 0; i < list.size(); i++) {
            List<T> rest = new ArrayList<>(list);
            T head = rest.remove(i);
            for (List<T> permutation : permutations(rest)) {
                permutation.add(0, head);
                result.add(permutation);
            }
        }
        return result;
    }

    // task 68
    /** Returns every subset of a list of at most 30 elements. */
    public static <T> List<List<T>> powerSet(List<T> list) {
        if (list.size() > 30) {
            throw new IllegalArgumentException("Too many elements: " + list.size());
        }
        List<List<T>> subsets = new ArrayList<>();
        for (int mask = 0; mask < 1 << list.size(); mask++) {
            List<T> subset = new ArrayList<>();
            for (int i = 0; i < list.size(); i++) {
                if ((mask & 1 << i) != 0) {
                    subset.add(list.get(i));
                }
            }
            subsets.add(subset);
        }
        return subsets;
    }

    // task 69
    public static <T> List<List<T>> cartesianProduct(List<? extends List<? extends T>> lists) {
        Objects.requireNonNull(lists, "lists");
        List<List<T>> product = new ArrayList<>();
        product.add(new ArrayList<>());
        for (List<? extends T> list : lists) {
            List<List<T>> next = new ArrayList<>();
            for (List<T> prefix : product) {
                for (T element : list) {
                    List<T> tuple = new ArrayList<>(prefix);
                    tuple.add(element);
                    next.add(tuple);
                }
            }
            product = next;
        }
        return product;
    }

    // task 70
    /** Transposes a rectangular list of rows. */
    public static <T> List<List<T>> transpose(List<? extends List<? extends T>> rows) {
        int width = rows.isEmpty() ? 0 : rows.get(0).size();
        List<List<T>> columns = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            columns.add(new ArrayList<>(rows.size()));
        }
        for (List<? extends T> row : rows) {
            if (row.size() != width) {
                throw new IllegalArgumentException("All rows must have the same length");
            }
            for (int i = 0; i < width; i++) {
                columns.get(i).add(row.get(i));
            }
        }
        return columns;
    }

    // task 71
    public static <T> List<List<T>> partition(List<T> list, Predicate<? super T> predicate) {
        Objects.requireNonNull(predicate, "predicate");
        List<T> matching = new ArrayList<>();
        List<T> rest = new ArrayList<>();
        for (T element : list) {
            if (predicate.test(element)) {
                matching.add(element);
            } else {
                rest.add(element);
            }
        }
        return List.of(matching, rest);
    }

    // task 72
    /** Merges two sorted lists stably. */
    public static <T> List<T> mergeSorted(List<T> first, List<T> second, Comparator<? super T> comparator) {
        Objects.requireNonNull(comparator, "comparator");
        List<T> merged = new ArrayList<>(first.size() + second.size());
        int i = 0;
        int j = 0;
        while (i < first.size() && j < second.size()) {
            if (comparator.compare(first.get(i), second.get(j)) <= 0) {
                merged.add(first.get(i++));
            } else {
                merged.add(second.get(j++));
            }
        }
        merged.addAll(first.subList(i, first.size()));
        merged.addAll(second.subList(j, second.size()));
        return merged;
    }

    // task 73
    /** Orders the nodes so that each follows all of its dependencies. */
    public static <T> List<T> topologicalSort(Map<T, ? extends Collection<T>> dependencies) {
        Map<T, Integer> inDegree = new LinkedHashMap<>();
        Map<T, List<T>> dependents = new HashMap<>();
        for (T node : dependencies.keySet()) {
            inDegree.put(node, dependencies.get(node).size());
            for (T dependency : dependencies.get(node)) {
                inDegree.putIfAbsent(dependency, 0);
                dependents.computeIfAbsent(dependency, k -> new ArrayList<>()).add(node);
            }
        }
        List<T> order = new ArrayList<>(inDegree.keySet());
        order.removeIf(node -> inDegree.get(node) > 0);
        for (int i = 0; i < order.size(); i++) {
            for (T dependent : dependents.getOrDefault(order.get(i), List.of())) {
                if (inDegree.merge(dependent, -1, Integer::sum) == 0) {
                    order.add(dependent);
                }
            }
        }
        if (order.size() != inDegree.size()) {
            throw new IllegalArgumentException("The graph contains a cycle");
        }
        return order;
    }

    // task 74
    public static <T> Set<T> reachableNodes(Map<T, ? extends Collection<T>> graph, T start) {
        Objects.requireNonNull(start, "start");
        Set<T> visited = new LinkedHashSet<>();
        Deque<T> queue = new ArrayDeque<>();
        visited.add(start);
        queue.add(start);
        while (!queue.isEmpty()) {
            Collection<T> neighbors = graph.get(queue.remove());
            if (neighbors == null) {
                continue;
            }
            for (T neighbor : neighbors) {
                if (visited.add(neighbor)) {
                    queue.add(neighbor);
                }
            }
        }
        return visited;
    }

    // task 75
    /** Returns a thread-safe supplier that caches the delegate's first result. */
    public static <T> Supplier<T> memoize(Supplier<? extends T> delegate) {
        Objects.requireNonNull(delegate, "delegate");
        return new Supplier<T>() {
            private boolean initialized;
            private T value;

            @Override
            public synchronized T get() {
                if (!initialized) {
                    value = delegate.get();
                    initialized = true;
                }
                return value;
            }
        };
    }

    // task 76
    public static <T> T callWithTimeout(Callable<T> task, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Objects.requireNonNull(task, "task");
        Objects.requireNonNull(unit, "unit");
        ExecutorService executor = Executors.newSingleThreadExecutor();
        try {
            Future<T> future = executor.submit(task);
            return future.get(timeout, unit);
        } finally {
            executor.shutdownNow();
        }
    }

    // task 77
    /** Polls until the condition holds; returns false if the timeout passes first. */
    public static boolean waitUntil(BooleanSupplier condition, Duration timeout, Duration interval)
            throws InterruptedException {
        if (interval.isNegative() || interval.isZero()) {
            throw new IllegalArgumentException("interval must be positive");
        }
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!condition.getAsBoolean()) {
            long remaining = deadline - System.nanoTime();
            if (remaining <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.sleep(Math.min(remaining, interval.toNanos()));
        }
        return true;
    }

    // task 78
    public static boolean shutdownGracefully(ExecutorService executor, long timeout, TimeUnit unit) {
        Objects.requireNonNull(unit, "unit");
        executor.shutdown();
        try {
            if (executor.awaitTermination(timeout, unit)) {
                return true;
            }
            executor.shutdownNow();
            return executor.awaitTermination(timeout, unit);
        } catch (InterruptedException e) {
            executor.shutdownNow();
            Thread.currentThread().interrupt();
            return false;
        }
    }

    // task 79
    /** Returns the innermost cause, tolerating circular chains. */
    public static Throwable getRootCause(Throwable throwable) {
        Objects.requireNonNull(throwable, "throwable");
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Throwable root = throwable;
        while (root.getCause() != null && seen.add(root)) {
            root = root.getCause();
        }
        return root;
    }

    // task 80
    public static String getStackTraceAsString(Throwable throwable) {
        Objects.requireNonNull(throwable, "throwable");
        StringWriter writer = new StringWriter();
        try (PrintWriter printer = new PrintWriter(writer)) {
            throwable.printStackTrace(printer);
        }
        return writer.toString();
    }

    // task 81
    /** Reads the rest of the stream as UTF-8 without closing it. */
    public static String readFully(InputStream in) throws IOException {
        Objects.requireNonNull(in, "in");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_SIZE];
        int read;
        while ((read = in.read(buffer)) != -1) {
            out.write(buffer, 0, read);
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    // task 82
    /** Deletes a directory tree without following symbolic links. */
    public static void deleteRecursively(Path path) throws IOException {
        Objects.requireNonNull(path, "path");
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    deleteRecursively(child);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    // task 83
    public static void copyDirectory(Path source, Path target) throws IOException {
        if (target.toAbsolutePath().normalize().startsWith(source.toAbsolutePath().normalize())) {
            throw new IllegalArgumentException("Cannot copy a directory into itself");
        }
        Files.createDirectories(target);
        try (DirectoryStream<Path> children = Files.newDirectoryStream(source)) {
            for (Path child : children) {
                Path destination = target.resolve(child.getFileName().toString());
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    copyDirectory(child, destination);
                } else {
                    Files.copy(child, destination, StandardCopyOption.REPLACE_EXISTING, LinkOption.NOFOLLOW_LINKS);
                }
            }
        }
    }

    // task 84
    /** Returns the total size in bytes of the regular files under a directory. */
    public static long directorySize(Path directory) throws IOException {
        Objects.requireNonNull(directory, "directory");
        long size = 0;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(directory)) {
            for (Path child : children) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    size += directorySize(child);
                } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
                    size += Files.size(child);
                }
            }
        }
        return size;
    }

    // task 85
    public static List<Path> listFilesByExtension(Path directory, String extension) throws IOException {
        Objects.requireNonNull(directory, "directory");
        String suffix = extension.startsWith(".") ? extension : "." + extension;
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(directory, new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && file.getFileName().toString().endsWith(suffix)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    // task 86
    /** Extracts an archive, rejecting entries whose names lead outside the target. */
    public static void unzip(Path archive, Path targetDirectory) throws IOException {
        Path root = targetDirectory.toAbsolutePath().normalize();
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(archive))) {
            ZipEntry entry;
            while ((entry = in.getNextEntry()) != null) {
                Path target = root.resolve(entry.getName()).normalize();
                if (!target.startsWith(root)) {
                    throw new IOException("Entry is outside the target directory: " + entry.getName());
                }
                if (entry.isDirectory()) {
                    Files.createDirectories(target);
                } else {
                    Files.createDirectories(target.getParent());
                    Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    // task 87
    public static byte[] gzip(byte[] data) throws IOException {
        Objects.requireNonNull(data, "data");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(out, BUFFER_SIZE)) {
            gzip.write(data);
        }
        return out.toByteArray();
    }

    // task 88
    public static byte[] gunzip(byte[] compressed) throws IOException {
        Objects.requireNonNull(compressed, "compressed");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            byte[] buffer = new byte[BUFFER_SIZE];
            int read;
            while ((read = in.read(buffer)) != -1) {
                out.write(buffer, 0, read);
            }
        }
        return out.toByteArray();
    }

    // task 89
    /** Replaces a file so that readers never see partial content. */
    public static void writeAtomically(Path target, byte[] content) throws IOException {
        Objects.requireNonNull(content, "content");
        Path directory = target.toAbsolutePath().getParent();
        Path temp = Files.createTempFile(directory, target.getFileName().toString(), ".tmp");
        try {
            Files.write(temp, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(temp, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temp);
        }
    }

    // task 90
    public static Properties loadProperties(ClassLoader loader, String resourceName) throws IOException {
        Objects.requireNonNull(resourceName, "resourceName");
        try (InputStream in = loader.getResourceAsStream(resourceName)) {
            if (in == null) {
                throw new FileNotFoundException("Resource not found: " + resourceName);
            }
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        }
    }

    // task 91
    /** Returns the Base64-encoded HMAC-SHA256 of the message. */
    public static String hmacSha256(byte[] key, byte[] message) {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(message, "message");
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(message));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Could not compute HMAC-SHA256", e);
        }
    }

    // task 92
    public static Optional<Field> findField(Class<?> type, String name) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(name, "name");
        for (Class<?> current = type; current != null; current = current.getSuperclass()) {
            for (Field field : current.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    return Optional.of(field);
                }
            }
        }
        return Optional.empty();
    }

    // task 93
    /** Flattens nested maps, joining their keys with dots. */
    public static Map<String, Object> flatten(Map<?, ?> map) {
        Objects.requireNonNull(map, "map");
        Map<String, Object> result = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = String.valueOf(entry.getKey());
            if (entry.getValue() instanceof Map<?, ?> nested) {
                for (Map.Entry<String, Object> child : flatten(nested).entrySet()) {
                    result.put(key + "." + child.getKey(), child.getValue());
                }
            } else {
                result.put(key, entry.getValue());
            }
        }
        return result;
    }

    // task 94
    public static List<Integer> parseRanges(String text) {
        List<Integer> numbers = new ArrayList<>();
        if (text.isBlank()) {
            return numbers;
        }
        for (String range : text.split(",", -1)) {
            int dash = range.indexOf('-');
            int start = Integer.parseInt((dash < 0 ? range : range.substring(0, dash)).trim());
            int end = dash < 0 ? start : Integer.parseInt(range.substring(dash + 1).trim());
            if (end < start) {
                throw new IllegalArgumentException("Descending range: " + range);
            }
            for (long i = start; i <= end; i++) {
                numbers.add((int) i);
            }
        }
        return numbers;
    }

    // task 95
    /** Returns the last n lines of a UTF-8 file. */
    public static List<String> tail(Path file, int n) throws IOException {
        if (n < 0) {
            throw new IllegalArgumentException("n must not be negative");
        }
        Deque<String> lines = new ArrayDeque<>();
        try (BufferedReader reader = Files.newBufferedReader(file, StandardCharsets.UTF_8)) {
            String line;
            while ((line = reader.readLine()) != null) {
                lines.addLast(line);
                if (lines.size() > n) {
                    lines.removeFirst();
                }
            }
        }
        return new ArrayList<>(lines);
    }

    // task 96
    /** Returns the spreadsheet column name for a zero-based index. */
    public static String columnName(int index) {
        if (index < 0) {
            throw new IllegalArgumentException("index must not be negative");
        }
        StringBuilder name = new StringBuilder();
        for (int n = index; n >= 0; n = n / 26 - 1) {
            name.append((char) ('A' + n % 26));
        }
        return name.reverse().toString();
    }
}
