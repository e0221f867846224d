import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.Year;
import java.time.temporal.ChronoUnit;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipFile;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public final class Modern {

    private static final Pattern DURATION_PART = Pattern.compile("(\\d+)\\s*(ms|[dhms])");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]+)}");
    private static final Map<Character, Integer> NUMERAL_VALUES =
            Map.of('I', 1, 'V', 5, 'X', 10, 'L', 50, 'C', 100, 'D', 500, 'M', 1000);
    private static final double EARTH_RADIUS_METERS = 6_371_008.8;
    private static final int VISIBLE_SUFFIX_LENGTH = 4;
    private static final String SIGNING_ALGORITHM = "HmacSHA256";

    public record Coordinate(double latitude, double longitude) {}

    public record Interval(long start, long end) {}

    // task 1
    public static String encodeHex(byte[] payload) {
        var encoded = new StringBuilder(payload.length * 2);
        for (byte octet : payload) {
            encoded.append("%02x".formatted(octet));
        }
        return encoded.toString();
    }

    // task 2
    public static byte[] decodeHex(String encoded) {
        var digits = encoded.strip();
        if (digits.startsWith("0x")) {
            digits = digits.substring(2);
        }
        return HexFormat.of().parseHex(digits);
    }

    // task 3
    public static String asClockTime(Duration duration) {
        var magnitude = duration.abs();
        return "%s%02d:%02d:%02d".formatted(
                duration.isNegative() ? "-" : "",
                magnitude.toHours(),
                magnitude.toMinutesPart(),
                magnitude.toSecondsPart());
    }

    // task 4
    public static long timeSpanToMillis(String expression) {
        if (expression.isBlank() || !DURATION_PART.matcher(expression).replaceAll("").isBlank()) {
            throw new IllegalArgumentException("Not a duration: " + expression);
        }
        var total = Duration.ZERO;
        var parts = DURATION_PART.matcher(expression);
        while (parts.find()) {
            var unit = switch (parts.group(2)) {
                case "d" -> ChronoUnit.DAYS;
                case "h" -> ChronoUnit.HOURS;
                case "m" -> ChronoUnit.MINUTES;
                case "s" -> ChronoUnit.SECONDS;
                default -> ChronoUnit.MILLIS;
            };
            total = total.plus(Long.parseLong(parts.group(1)), unit);
        }
        return total.toMillis();
    }

    // task 5
    public static String relativeTime(Instant moment, Clock clock) {
        var elapsed = Duration.between(moment, clock.instant());
        var units = List.of(ChronoUnit.YEARS, ChronoUnit.MONTHS, ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES);
        for (var unit : units) {
            long amount = elapsed.dividedBy(unit.getDuration());
            if (amount > 0) {
                var plural = unit.name().toLowerCase(Locale.ROOT);
                var label = amount == 1 ? plural.substring(0, plural.length() - 1) : plural;
                return "%d %s ago".formatted(amount, label);
            }
        }
        return "moments ago";
    }

    // task 6
    public static String rankLabel(long position) {
        long lastTwoDigits = Math.abs(position % 100);
        var suffix = switch (lastTwoDigits / 10 == 1 ? 0 : (int) (lastTwoDigits % 10)) {
            case 1 -> "st";
            case 2 -> "nd";
            case 3 -> "rd";
            default -> "th";
        };
        return position + suffix;
    }

    // task 7
    public static String romanize(int value) {
        if (value < 1 || value > 3999) {
            throw new IllegalArgumentException("Roman numerals cover 1 to 3999, got " + value);
        }
        var hundreds = List.of("", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM");
        var tens = List.of("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC");
        var ones = List.of("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX");
        return "M".repeat(value / 1000) + hundreds.get(value / 100 % 10) + tens.get(value / 10 % 10) + ones.get(value % 10);
    }

    // task 8
    public static int numeralValue(CharSequence numeral) {
        int total = 0;
        int largestSoFar = 0;
        for (int position = numeral.length() - 1; position >= 0; position--) {
            var value = NUMERAL_VALUES.get(Character.toUpperCase(numeral.charAt(position)));
            if (value == null) {
                throw new IllegalArgumentException("Not a Roman numeral: " + numeral);
            }
            total += value < largestSoFar ? -value : value;
            largestSoFar = Math.max(largestSoFar, value);
        }
        return total;
    }

    // task 9
    public static String compactCount(long count) {
        var formatter = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        formatter.setMaximumFractionDigits(1);
        formatter.setRoundingMode(RoundingMode.DOWN);
        var compact = formatter.format(count);
        return compact.replace('K', 'k');
    }

    // task 10
    public static String underscore(String identifier) {
        Objects.requireNonNull(identifier, "identifier");
        return identifier
                .replaceAll("([A-Z]+)([A-Z][a-z])", "$1_$2")
                .replaceAll("([a-z\\d])([A-Z])", "$1_$2")
                .toLowerCase(Locale.ROOT);
    }

    // task 11
    public static String camelize(String identifier) {
        var words = Arrays.stream(identifier.toLowerCase(Locale.ROOT).split("_"))
                .filter(Predicate.not(String::isEmpty))
                .toList();
        if (words.isEmpty()) {
            return "";
        }
        return words.stream()
                .skip(1)
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining("", words.get(0), ""));
    }

    // task 12
    public static String titleCase(String sentence) {
        if (sentence.isBlank()) {
            return sentence;
        }
        return Arrays.stream(sentence.split(" ", -1))
                .map(word -> word.isEmpty() ? word : word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(Collectors.joining(" "));
    }

    // task 13
    public static String escapeMarkup(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#x27;");
    }

    // task 14
    public static String jsonStringContent(String raw) {
        var escaped = new StringBuilder();
        for (char character : raw.toCharArray()) {
            escaped.append(switch (character) {
                case '"' -> "\\\"";
                case '\\' -> "\\\\";
                case '\n' -> "\\n";
                case '\r' -> "\\r";
                case '\t' -> "\\t";
                default -> character < 0x20 ? "\\u%04x".formatted((int) character) : String.valueOf(character);
            });
        }
        return escaped.toString();
    }

    // task 15
    public static String plainText(String markup) {
        return markup
                .replaceAll("(?s)<!--.*?-->", "")
                .replaceAll("(?is)<(script|style)\\b.*?</\\1>", "")
                .replaceAll("<[^>]+>", "")
                .strip();
    }

    // task 16
    public static String excerpt(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        int limit = Math.max(0, maxLength - 1);
        int boundary = IntStream.iterate(limit, index -> index > 0, index -> index - 1)
                .filter(index -> Character.isWhitespace(text.charAt(index)))
                .findFirst()
                .orElse(limit);
        return text.substring(0, boundary).stripTrailing() + "\u2026";
    }

    // task 17
    public static String redact(String secret, char maskCharacter) {
        int hiddenLength = secret.length() - VISIBLE_SUFFIX_LENGTH;
        if (hiddenLength <= 0) {
            return secret;
        }
        return String.valueOf(maskCharacter).repeat(hiddenLength) + secret.substring(hiddenLength);
    }

    // task 18
    public static String obfuscateAddress(String emailAddress) {
        int separator = emailAddress.lastIndexOf('@');
        if (separator <= 0) {
            throw new IllegalArgumentException("Not an e-mail address");
        }
        var mailbox = emailAddress.substring(0, separator);
        var domain = emailAddress.substring(separator + 1);
        var masked = mailbox.length() == 1 ? "*" : mailbox.charAt(0) + "*".repeat(mailbox.length() - 1);
        return masked + "@" + domain;
    }

    // task 19
    public static long occurrencesOf(String needle, CharSequence haystack) {
        if (needle.isEmpty()) {
            return 0;
        }
        return Pattern.compile(needle, Pattern.LITERAL)
                .matcher(haystack)
                .results()
                .count();
    }

    // task 20
    public static int editDistance(CharSequence source, CharSequence target) {
        int[] previousRow = IntStream.rangeClosed(0, target.length()).toArray();
        for (int row = 0; row < source.length(); row++) {
            int[] currentRow = new int[previousRow.length];
            currentRow[0] = row + 1;
            for (int column = 0; column < target.length(); column++) {
                int substitution = previousRow[column] + (source.charAt(row) == target.charAt(column) ? 0 : 1);
                int insertion = currentRow[column] + 1;
                int deletion = previousRow[column + 1] + 1;
                currentRow[column + 1] = Math.min(substitution, Math.min(insertion, deletion));
            }
            previousRow = currentRow;
        }
        return previousRow[target.length()];
    }

    // task 21
    public static String sharedPrefix(Collection<String> candidates) {
        return candidates.stream()
                .reduce((prefix, candidate) -> {
                    int mismatch = Arrays.mismatch(prefix.toCharArray(), candidate.toCharArray());
                    return mismatch < 0 ? prefix : prefix.substring(0, mismatch);
                })
                .orElse("");
    }

    // task 22
    public static boolean readsSameBackwards(String phrase) {
        var letters = phrase.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append);
        var forwards = letters.toString();
        return forwards.contentEquals(letters.reverse());
    }

    // task 23
    public static boolean isWellNested(String expression) {
        Deque<Character> expectedClosers = new ArrayDeque<>();
        for (char symbol : expression.toCharArray()) {
            switch (symbol) {
                case '(' -> expectedClosers.push(')');
                case '[' -> expectedClosers.push(']');
                case '{' -> expectedClosers.push('}');
                case ')', ']', '}' -> {
                    if (!Objects.equals(expectedClosers.poll(), symbol)) {
                        return false;
                    }
                }
                default -> { }
            }
        }
        return expectedClosers.isEmpty();
    }

    // task 24
    public static Map<String, String> queryParameters(String rawQuery) {
        return Arrays.stream(rawQuery.replaceFirst("^\\?", "").split("&"))
                .filter(Predicate.not(String::isEmpty))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], StandardCharsets.UTF_8),
                        pair -> pair.length > 1 ? URLDecoder.decode(pair[1], StandardCharsets.UTF_8) : "",
                        (earlier, later) -> later,
                        LinkedHashMap::new));
    }

    // task 25
    public static String formEncode(Map<String, ?> parameters) {
        return parameters.entrySet().stream()
                .map(parameter -> URLEncoder.encode(parameter.getKey(), StandardCharsets.UTF_8)
                        + "="
                        + URLEncoder.encode(Objects.toString(parameter.getValue(), ""), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
    }

    // task 26
    public static String interpolate(String template, Map<String, ?> bindings) {
        return PLACEHOLDER.matcher(template).replaceAll(placeholder -> {
            Object value = bindings.get(placeholder.group(1));
            var replacement = Objects.toString(value, placeholder.group());
            return Matcher.quoteReplacement(replacement);
        });
    }

    // task 27
    public static boolean matchesGlob(String glob, CharSequence candidate) {
        var regex = glob.codePoints()
                .mapToObj(codePoint -> switch (codePoint) {
                    case '*' -> ".*";
                    case '?' -> ".";
                    default -> Pattern.quote(Character.toString(codePoint));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL).matcher(candidate).matches();
    }

    // task 28
    public static Optional<String> fileSuffix(Path file) {
        return Optional.ofNullable(file.getFileName())
                .map(Path::toString)
                .filter(name -> name.lastIndexOf('.') > 0)
                .map(name -> name.substring(name.lastIndexOf('.') + 1))
                .filter(Predicate.not(String::isEmpty));
    }

    // task 29
    public static String sanitizeFileName(String proposedName, String replacement) {
        var sanitized = proposedName
                .replaceAll("[<>:\"/\\\\|?*\\p{Cntrl}]", Matcher.quoteReplacement(replacement))
                .replaceAll("[.\\s]+$", "")
                .strip();
        return sanitized.isEmpty() ? "untitled" : sanitized;
    }

    // task 30
    public static String resolveDotSegments(String path) {
        boolean rooted = path.startsWith("/");
        Deque<String> segments = new ArrayDeque<>();
        for (var segment : path.split("/")) {
            switch (segment) {
                case "", "." -> { }
                case ".." -> {
                    if (!segments.isEmpty() && !"..".equals(segments.peekLast())) {
                        segments.removeLast();
                    } else if (!rooted) {
                        segments.addLast(segment);
                    }
                }
                default -> segments.addLast(segment);
            }
        }
        var resolved = (rooted ? "/" : "") + String.join("/", segments);
        return resolved.isEmpty() ? "." : resolved;
    }

    // task 31
    public static boolean isDottedQuad(String address) {
        var octets = List.of(address.split("\\.", -1));
        return octets.size() == 4
                && octets.stream()
                        .allMatch(octet -> octet.matches("0|[1-9]\\d{0,2}")
                                && Integer.parseInt(octet) <= 255);
    }

    // task 32
    public static long packAddress(String dottedQuad) {
        long[] octets = Arrays.stream(dottedQuad.split("\\.", -1)).mapToLong(Long::parseLong).toArray();
        if (octets.length != 4 || Arrays.stream(octets).anyMatch(octet -> octet < 0 || octet > 255)) {
            throw new IllegalArgumentException("Not an IPv4 address: " + dottedQuad);
        }
        return Arrays.stream(octets).reduce(0, (packed, octet) -> packed << 8 | octet);
    }

    // task 33
    public static boolean hasValidCardChecksum(String cardNumber) {
        var digits = cardNumber.replaceAll("[\\s-]", "");
        if (!digits.matches("\\d+")) {
            return false;
        }
        int checksum = IntStream.range(0, digits.length())
                .map(offset -> {
                    int digit = Character.getNumericValue(digits.charAt(digits.length() - 1 - offset));
                    int weighted = offset % 2 == 0 ? digit : digit * 2;
                    return weighted / 10 + weighted % 10;
                })
                .sum();
        return checksum % 10 == 0;
    }

    // task 34
    public static boolean isValidBarcode(String barcode) {
        var digits = barcode.replaceAll("[\\s-]", "");
        if (!digits.matches("\\d{13}")) {
            return false;
        }
        int weightedSum = IntStream.range(0, digits.length())
                .map(position -> Character.digit(digits.charAt(position), 10) * (position % 2 == 0 ? 1 : 3))
                .sum();
        return weightedSum % 10 == 0;
    }

    // task 35
    public static boolean meetsPasswordPolicy(CharSequence password, int minimumLength) {
        List<IntPredicate> requiredClasses =
                List.of(Character::isUpperCase, Character::isLowerCase, Character::isDigit);
        return password.length() >= minimumLength
                && requiredClasses.stream()
                        .allMatch(required -> password.codePoints().anyMatch(required));
    }

    // task 36
    public static String randomToken(int length) {
        return new SecureRandom().ints('0', 'z' + 1)
                .filter(Character::isLetterOrDigit)
                .limit(length)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    // task 37
    public static Color colorFromCss(String hexTriplet) {
        if (!hexTriplet.matches("#\\p{XDigit}{6}")) {
            throw new IllegalArgumentException("Expected #RRGGBB but got " + hexTriplet);
        }
        int packed = HexFormat.fromHexDigits(hexTriplet, 1, 7);
        return new Color(packed >> 16 & 0xFF, packed >> 8 & 0xFF, packed & 0xFF);
    }

    // task 38
    public static double relativeLuminance(Color color) {
        IntToDoubleFunction linearize = channel -> {
            double normalized = channel / 255.0;
            return normalized <= 0.04045 ? normalized / 12.92 : Math.pow((normalized + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linearize.applyAsDouble(color.getRed())
                + 0.7152 * linearize.applyAsDouble(color.getGreen())
                + 0.0722 * linearize.applyAsDouble(color.getBlue());
    }

    // task 39
    public static double greatCircleMeters(Coordinate origin, Coordinate destination) {
        double originLatitude = Math.toRadians(origin.latitude());
        double destinationLatitude = Math.toRadians(destination.latitude());
        double longitudeDelta = Math.toRadians(destination.longitude() - origin.longitude());
        double haversine = Math.pow(Math.sin((destinationLatitude - originLatitude) / 2), 2)
                + Math.cos(originLatitude) * Math.cos(destinationLatitude) * Math.pow(Math.sin(longitudeDelta / 2), 2);
        return 2 * EARTH_RADIUS_METERS * Math.asin(Math.min(1, Math.sqrt(haversine)));
    }

    // task 40
    public static boolean encloses(List<Point2D> vertices, Point2D point) {
        if (vertices.size() < 3) {
            return false;
        }
        var outline = new Path2D.Double(Path2D.WIND_EVEN_ODD);
        outline.moveTo(vertices.get(0).getX(), vertices.get(0).getY());
        vertices.stream().skip(1).forEach(vertex -> outline.lineTo(vertex.getX(), vertex.getY()));
        outline.closePath();
        return outline.contains(point);
    }

    // task 41
    public static OptionalDouble median(Collection<? extends Number> samples) {
        int count = samples.size();
        return samples.stream()
                .mapToDouble(Number::doubleValue)
                .sorted()
                .skip(Math.max(0, (count - 1) / 2))
                .limit(count % 2 == 0 ? 2 : 1)
                .average();
    }

    // task 42
    public static double populationDeviation(Collection<Double> samples) {
        double mean = samples.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
        double variance = samples.stream()
                .mapToDouble(sample -> Math.pow(sample - mean, 2))
                .average()
                .orElseThrow();
        return Math.sqrt(variance);
    }

    // task 43
    public static double quantile(double fraction, Collection<Double> samples) {
        if (samples.isEmpty() || fraction < 0 || fraction > 1) {
            throw new IllegalArgumentException("Need samples and a fraction between 0 and 1");
        }
        var ordered = samples.stream().sorted().toList();
        double rank = fraction * (ordered.size() - 1);
        double below = ordered.get((int) Math.floor(rank));
        double above = ordered.get((int) Math.ceil(rank));
        return below + (above - below) * (rank - Math.floor(rank));
    }

    // task 44
    public static List<Double> rollingMean(List<Double> series, int windowSize) {
        if (windowSize < 1) {
            throw new IllegalArgumentException("windowSize must be positive");
        }
        return IntStream.rangeClosed(0, series.size() - windowSize)
                .mapToObj(start -> series.subList(start, start + windowSize))
                .map(window -> window.stream().collect(Collectors.averagingDouble(Double::doubleValue)))
                .toList();
    }

    // task 45
    public static double embeddingSimilarity(double[] left, double[] right) {
        if (left.length != right.length) {
            throw new IllegalArgumentException("Dimensions differ: %d and %d".formatted(left.length, right.length));
        }
        double dotProduct = IntStream.range(0, left.length).mapToDouble(axis -> left[axis] * right[axis]).sum();
        double leftNorm = Math.sqrt(Arrays.stream(left).map(component -> component * component).sum());
        double rightNorm = Math.sqrt(Arrays.stream(right).map(component -> component * component).sum());
        return leftNorm == 0 || rightNorm == 0 ? 0 : dotProduct / (leftNorm * rightNorm);
    }

    // task 46
    public static boolean isPrime(long candidate) {
        if (candidate <= 1) {
            return false;
        }
        long largestDivisor = (long) Math.sqrt(candidate);
        return LongStream.rangeClosed(2, largestDivisor).noneMatch(divisor -> candidate % divisor == 0);
    }

    // task 47
    public static long raiseModulo(long base, long exponent, long modulus) {
        if (modulus <= 0) {
            throw new IllegalArgumentException("modulus must be positive");
        }
        return BigInteger.valueOf(base)
                .modPow(BigInteger.valueOf(exponent), BigInteger.valueOf(modulus))
                .longValueExact();
    }

    // task 48
    public static double withPrecision(double value, int decimalPlaces) {
        if (!Double.isFinite(value)) {
            return value;
        }
        return BigDecimal.valueOf(value)
                .setScale(decimalPlaces, RoundingMode.HALF_UP)
                .doubleValue();
    }

    // task 49
    public static int monthLength(Year year, Month month) {
        return switch (month) {
            case FEBRUARY -> year.isLeap() ? 29 : 28;
            case APRIL, JUNE, SEPTEMBER, NOVEMBER -> 30;
            default -> 31;
        };
    }

    // task 50
    public static int completedYears(LocalDate birthDate, Clock clock) {
        var today = LocalDate.now(clock);
        if (birthDate.isAfter(today)) {
            throw new IllegalArgumentException("Birth date is in the future: " + birthDate);
        }
        return Period.between(birthDate, today).getYears();
    }

    // task 51
    public static List<Interval> coalesce(Collection<Interval> intervals) {
        Deque<Interval> merged = new ArrayDeque<>();
        for (var next : intervals.stream().sorted(Comparator.comparingLong(Interval::start)).toList()) {
            if (!merged.isEmpty() && next.start() <= merged.getLast().end()) {
                var previous = merged.removeLast();
                merged.addLast(new Interval(previous.start(), Math.max(previous.end(), next.end())));
            } else {
                merged.addLast(next);
            }
        }
        return List.copyOf(merged);
    }

    // task 52
    public static <E, K> Map<K, List<E>> bucketBy(Iterable<E> elements, Function<? super E, ? extends K> classifier) {
        Map<K, List<E>> buckets = new LinkedHashMap<>();
        for (E element : elements) {
            buckets.computeIfAbsent(classifier.apply(element), key -> new ArrayList<>()).add(element);
        }
        return buckets;
    }

    // task 53
    public static <E, K> Map<K, E> associateBy(Collection<E> elements, Function<? super E, ? extends K> keyExtractor) {
        return elements.stream()
                .collect(Collectors.toMap(
                        keyExtractor,
                        Function.identity(),
                        (existing, replacement) -> replacement,
                        LinkedHashMap::new));
    }

    // task 54
    public static <E> List<E> distinctBy(Collection<E> elements, Function<? super E, ?> identity) {
        Map<Object, E> firstByKey = new LinkedHashMap<>();
        for (E element : elements) {
            firstByKey.putIfAbsent(identity.apply(element), element);
        }
        return List.copyOf(firstByKey.values());
    }

    // task 55
    public static <E> Map<E, Long> tally(Iterable<? extends E> elements) {
        Map<E, Long> frequencies = new LinkedHashMap<>();
        for (E element : elements) {
            frequencies.merge(element, 1L, Long::sum);
        }
        return frequencies;
    }

    // task 56
    public static <E> Optional<E> mode(Collection<E> observations) {
        return observations.stream()
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()))
                .entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    // task 57
    public static <E> List<E> repeatedElements(Collection<E> elements) {
        Map<E, Long> occurrences = elements.stream()
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()));
        return occurrences.entrySet().stream()
                .filter(entry -> entry.getValue() > 1)
                .map(Map.Entry::getKey)
                .toList();
    }

    // task 58
    public static <E> List<E> greatest(Iterable<E> candidates, Comparator<? super E> ranking, int limit) {
        var leaders = new PriorityQueue<E>(ranking);
        for (E candidate : candidates) {
            leaders.offer(candidate);
            if (leaders.size() > limit) {
                leaders.poll();
            }
        }
        return leaders.stream().sorted(ranking.reversed()).toList();
    }

    // task 59
    public static <K, V> Map<V, K> reverseLookup(Map<K, V> mapping) {
        return mapping.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getValue,
                        Map.Entry::getKey,
                        (firstKey, secondKey) -> secondKey,
                        LinkedHashMap::new));
    }

    // task 60
    public static <K, V> Map<K, V> orderedByValue(Map<K, V> source, Comparator<? super V> valueOrder) {
        Map<K, V> ordered = new LinkedHashMap<>();
        source.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(valueOrder))
                .forEachOrdered(entry -> ordered.put(entry.getKey(), entry.getValue()));
        return ordered;
    }

    // task 61
    public static <K, V> Map<K, V> union(Map<K, V> left, Map<K, V> right, BinaryOperator<V> onConflict) {
        return Stream.concat(left.entrySet().stream(), right.entrySet().stream())
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        onConflict,
                        LinkedHashMap::new));
    }

    // task 62
    public static <L, R, O> List<O> zipWith(BiFunction<? super L, ? super R, O> combiner, List<L> left, List<R> right) {
        Objects.requireNonNull(combiner, "combiner");
        int commonLength = Math.min(left.size(), right.size());
        return IntStream.range(0, commonLength)
                .mapToObj(index -> combiner.apply(left.get(index), right.get(index)))
                .toList();
    }

    // task 63
    public static <E> List<E> alternate(Iterable<? extends E> first, Iterable<? extends E> second) {
        List<E> woven = new ArrayList<>();
        var firstCursor = first.iterator();
        var secondCursor = second.iterator();
        while (firstCursor.hasNext() && secondCursor.hasNext()) {
            woven.add(firstCursor.next());
            woven.add(secondCursor.next());
        }
        firstCursor.forEachRemaining(woven::add);
        secondCursor.forEachRemaining(woven::add);
        return woven;
    }

    // task 64
    public static <E> List<E> cycled(List<E> elements, int distance) {
        if (elements.isEmpty()) {
            return List.of();
        }
        var shifted = new ArrayList<>(elements);
        Collections.rotate(shifted, distance);
        return Collections.unmodifiableList(shifted);
    }

    // task 65
    public static <E> List<E> paginate(Collection<E> results, int pageSize, int pageIndex) {
        if (pageSize <= 0 || pageIndex < 0) {
            throw new IllegalArgumentException("pageSize must be positive and pageIndex non-negative");
        }
        return results.stream()
                .skip((long) pageIndex * pageSize)
                .limit(pageSize)
                .toList();
    }

    // task 66
    public static <E> List<E> drawWithoutReplacement(Collection<E> population, int sampleSize, Random random) {
        if (sampleSize < 0) {
            throw new IllegalArgumentException("sampleSize must not be negative");
        }
        var shuffled = new ArrayList<>(population);
        Collections.shuffle(shuffled, random);
        return shuffled.stream().limit(sampleSize).toList();
    }

    // task 67
    public static <E> List<List<E>> orderings(List<E> elements) {
        if (elements.isEmpty()) {
            return List.of(List.of());
        }
        List<List<E>> arrangements = new ArrayList<>();
        for (int index = 0; index < elements.size(); index++) {
            var remaining = new ArrayList<>(elements);
            E leader = remaining.remove(index);
            orderings(remaining).stream()
                    .map(rest -> Stream.concat(Stream.of(leader), rest.stream()).toList())
                    .forEach(arrangements::add);
        }
        return arrangements;
    }

    // task 68
    public static <E> List<List<E>> powerSet(Collection<E> elements) {
        List<List<E>> subsets = new ArrayList<>();
        subsets.add(List.of());
        for (E element : elements) {
            var extended = subsets.stream()
                    .map(subset -> Stream.concat(subset.stream(), Stream.of(element)).toList())
                    .toList();
            subsets.addAll(extended);
        }
        return subsets;
    }

    // task 69
    public static <E> List<List<E>> everyCombination(List<? extends Collection<E>> dimensions) {
        List<List<E>> tuples = List.of(List.of());
        for (var options : dimensions) {
            tuples = tuples.stream()
                    .flatMap(prefix -> options.stream()
                            .map(option -> Stream.concat(prefix.stream(), Stream.of(option)).toList()))
                    .toList();
        }
        return tuples;
    }

    // task 70
    public static <E> List<List<E>> transpose(List<List<E>> matrix) {
        int width = matrix.isEmpty() ? 0 : matrix.get(0).size();
        if (matrix.stream().anyMatch(row -> row.size() != width)) {
            throw new IllegalArgumentException("All rows must have the same length");
        }
        return IntStream.range(0, width)
                .mapToObj(column -> matrix.stream().map(row -> row.get(column)).toList())
                .toList();
    }

    // task 71
    public static <E> Map.Entry<List<E>, List<E>> separate(Collection<E> elements, Predicate<? super E> criterion) {
        Map<Boolean, List<E>> byOutcome = elements.stream()
                .collect(Collectors.partitioningBy(criterion));
        var accepted = byOutcome.get(true);
        var rejected = byOutcome.get(false);
        return Map.entry(accepted, rejected);
    }

    // task 72
    public static <E> List<E> combineSorted(List<E> left, List<E> right, Comparator<? super E> order) {
        var pendingLeft = new ArrayDeque<>(left);
        var pendingRight = new ArrayDeque<>(right);
        List<E> combined = new ArrayList<>();
        while (!pendingLeft.isEmpty() && !pendingRight.isEmpty()) {
            var smaller = order.compare(pendingLeft.peek(), pendingRight.peek()) <= 0 ? pendingLeft : pendingRight;
            combined.add(smaller.poll());
        }
        combined.addAll(pendingLeft);
        combined.addAll(pendingRight);
        return combined;
    }

    // task 73
    public static <N> List<N> buildSequence(Map<N, Set<N>> prerequisites) {
        Map<N, Integer> unmetCounts = new LinkedHashMap<>();
        Map<N, List<N>> dependents = new HashMap<>();
        prerequisites.forEach((node, required) -> {
            unmetCounts.put(node, required.size());
            for (N prerequisite : required) {
                unmetCounts.putIfAbsent(prerequisite, 0);
                dependents.computeIfAbsent(prerequisite, key -> new ArrayList<>()).add(node);
            }
        });
        var sequence = new ArrayList<>(unmetCounts.keySet().stream().filter(node -> unmetCounts.get(node) == 0).toList());
        for (int next = 0; next < sequence.size(); next++) {
            for (N dependent : dependents.getOrDefault(sequence.get(next), List.of())) {
                if (unmetCounts.merge(dependent, -1, Integer::sum) == 0) {
                    sequence.add(dependent);
                }
            }
        }
        if (sequence.size() < unmetCounts.size()) {
            throw new IllegalArgumentException("Dependencies contain a cycle");
        }
        return sequence;
    }

    // task 74
    public static <N> Set<N> reachableFrom(N origin, Map<N, Set<N>> neighbours) {
        Set<N> discovered = new LinkedHashSet<>(Set.of(origin));
        Queue<N> frontier = new ArrayDeque<>(discovered);
        while (!frontier.isEmpty()) {
            for (N neighbour : neighbours.getOrDefault(frontier.remove(), Set.of())) {
                if (discovered.add(neighbour)) {
                    frontier.add(neighbour);
                }
            }
        }
        return discovered;
    }

    // task 75
    public static <V> Supplier<V> lazily(Supplier<? extends V> factory) {
        var cache = new AtomicReference<Optional<V>>();
        return () -> {
            synchronized (cache) {
                if (cache.get() == null) {
                    cache.set(Optional.ofNullable(factory.get()));
                }
                return cache.get().orElse(null);
            }
        };
    }

    // task 76
    public static <V> V completeWithin(Duration timeLimit, Supplier<V> work) throws TimeoutException {
        try {
            return CompletableFuture.supplyAsync(work)
                    .orTimeout(timeLimit.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof TimeoutException timeout) {
                throw timeout;
            }
            throw failure;
        }
    }

    // task 77
    public static boolean eventually(BooleanSupplier condition, Duration timeout, Duration pollInterval)
            throws InterruptedException {
        var deadline = Instant.now().plus(timeout);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            TimeUnit.MILLISECONDS.sleep(pollInterval.toMillis());
        }
        return true;
    }

    // task 78
    public static boolean drainAndTerminate(ExecutorService executor, Duration gracePeriod) {
        executor.shutdown();
        try {
            if (executor.awaitTermination(gracePeriod.toMillis(), TimeUnit.MILLISECONDS)) {
                return true;
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        executor.shutdownNow();
        return false;
    }

    // task 79
    public static Throwable innermostCause(Throwable failure) {
        Set<Throwable> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .takeWhile(visited::add)
                .reduce((outer, inner) -> inner)
                .orElseThrow();
    }

    // task 80
    public static String renderStackTrace(Throwable failure) {
        var trace = new StringWriter();
        try (var printer = new PrintWriter(trace)) {
            failure.printStackTrace(printer);
        }
        return trace.toString();
    }

    // task 81
    public static String readText(InputStream source) {
        try (source) {
            return new String(source.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException cause) {
            throw new UncheckedIOException("Could not read stream", cause);
        }
    }

    // task 82
    public static void removeTree(Path root) throws IOException {
        if (Files.notExists(root, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (var entries = Files.walk(root)) {
            for (var entry : entries.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(entry);
            }
        }
    }

    // task 83
    public static void mirrorTree(Path sourceRoot, Path targetRoot) throws IOException {
        try (var entries = Files.walk(sourceRoot)) {
            for (var source : entries.toList()) {
                var target = targetRoot.resolve(sourceRoot.relativize(source));
                if (Files.isDirectory(source)) {
                    Files.createDirectories(target);
                } else {
                    Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    // task 84
    public static long diskUsage(Path directory) throws IOException {
        try (var entries = Files.walk(directory)) {
            return entries.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    // task 85
    public static List<Path> findByExtension(String extension, Path root) throws IOException {
        var suffix = extension.startsWith(".") ? extension : "." + extension;
        try (var entries = Files.walk(root)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> file.getFileName().toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    // task 86
    public static void extractArchive(Path archive, Path destination) throws IOException {
        var root = destination.toAbsolutePath().normalize();
        try (var zipFile = new ZipFile(archive.toFile())) {
            for (var entry : zipFile.stream().toList()) {
                var target = root.resolve(entry.getName()).normalize();
                if (!target.startsWith(root)) {
                    throw new IOException("Entry escapes the destination: " + entry.getName());
                }
                if (entry.isDirectory()) {
                    Files.createDirectories(target);
                } else {
                    Files.createDirectories(target.getParent());
                    try (var content = zipFile.getInputStream(entry)) {
                        Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            }
        }
    }

    // task 87
    public static byte[] compress(byte[] payload) {
        var compressed = new ByteArrayOutputStream();
        try (var encoder = new GZIPOutputStream(compressed)) {
            encoder.write(payload);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return compressed.toByteArray();
    }

    // task 88
    public static byte[] decompress(byte[] compressed) {
        try (var decoder = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            return decoder.readAllBytes();
        } catch (IOException cause) {
            throw new UncheckedIOException("Invalid gzip data", cause);
        }
    }

    // task 89
    public static void replaceContents(Path target, CharSequence contents) throws IOException {
        var staging = Files.createTempFile(target.toAbsolutePath().getParent(), target.getFileName().toString(), ".part");
        try {
            Files.writeString(staging, contents);
            Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(staging);
        }
    }

    // task 90
    public static Properties bundledSettings(String resourceName) {
        try (var resource = Thread.currentThread().getContextClassLoader().getResourceAsStream(resourceName)) {
            if (resource == null) {
                throw new IllegalArgumentException("No such resource: " + resourceName);
            }
            var settings = new Properties();
            settings.load(resource);
            return settings;
        } catch (IOException cause) {
            throw new UncheckedIOException("Could not load " + resourceName, cause);
        }
    }

    // task 91
    public static String sign(byte[] secret, String message) throws GeneralSecurityException {
        var signingKey = new SecretKeySpec(secret, SIGNING_ALGORITHM);
        var authenticator = Mac.getInstance(SIGNING_ALGORITHM);
        authenticator.init(signingKey);
        authenticator.update(message.getBytes(StandardCharsets.UTF_8));
        return Base64.getEncoder().encodeToString(authenticator.doFinal());
    }

    // task 92
    public static Optional<Field> locateField(String fieldName, Class<?> owner) {
        return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                .map(Class::getDeclaredFields)
                .flatMap(Arrays::stream)
                .filter(field -> field.getName().equals(fieldName))
                .findFirst();
    }

    // task 93
    public static Map<String, Object> toPropertyPaths(Map<?, ?> tree) {
        Map<String, Object> leaves = new LinkedHashMap<>();
        tree.forEach((name, value) -> {
            if (value instanceof Map<?, ?> branch) {
                toPropertyPaths(branch).forEach((path, leaf) -> leaves.put(name + "." + path, leaf));
            } else {
                leaves.put(String.valueOf(name), value);
            }
        });
        return leaves;
    }

    // task 94
    public static int[] expandSelection(String selection) {
        return Arrays.stream(selection.split(","))
                .filter(Predicate.not(String::isBlank))
                .map(range -> range.split("-", 2))
                .flatMapToInt(bounds -> IntStream.rangeClosed(
                        Integer.parseInt(bounds[0].strip()),
                        Integer.parseInt(bounds[bounds.length - 1].strip())))
                .toArray();
    }

    // task 95
    public static List<String> trailingLines(Path file, int lineCount) throws IOException {
        if (lineCount <= 0) {
            return List.of();
        }
        var lines = Files.readAllLines(file);
        int firstKept = Math.max(0, lines.size() - lineCount);
        return List.copyOf(lines.subList(firstKept, lines.size()));
    }

    // task 96
    public static String columnLabel(int columnNumber) {
        if (columnNumber < 1) {
            throw new IllegalArgumentException("Columns are numbered from 1");
        }
        var label = new StringBuilder();
        for (int remaining = columnNumber; remaining > 0; remaining = (remaining - 1) / 26) {
            label.append((char) ('A' + (remaining - 1) % 26));
        }
        return label.reverse().toString();
    }
}
