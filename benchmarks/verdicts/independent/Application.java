import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.io.*;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.*;
import java.util.zip.*;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public class Application {
    private static final Logger LOG = Logger.getLogger("app");
    private static final Pattern TTL_PART = Pattern.compile("(\\d+)\\s*(ms|[dhms])");
    private static final Pattern MERGE_TAG = Pattern.compile("\\$\\{([^}]+)}");
    private static final Pattern QUAD = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})");
    private static final Map<Character, Integer> GLYPHS =
            Map.of('I', 1, 'V', 5, 'X', 10, 'L', 50, 'C', 100, 'D', 500, 'M', 1000);
    private static final String SIGNING_ALG = "HmacSHA256";

    // task 1
    private static String printableDigest(byte[] digest) {
        var sb = new StringBuilder();
        for (byte b : digest) {
            sb.append(String.format("%02x", b));
        }
        return sb.toString();
    }

    // task 2
    private static byte[] rawDeviceKey(String configured) {
        var cleaned = configured.strip();
        if (cleaned.startsWith("0x")) {
            cleaned = cleaned.substring(2);
        }
        return HexFormat.of().parseHex(cleaned);
    }

    // task 3
    private static String playbackClock(long positionMs) {
        var played = Duration.ofMillis(positionMs);
        if (played.toHours() == 0) {
            return "%d:%02d".formatted(played.toMinutesPart(), played.toSecondsPart());
        }
        return "%d:%02d:%02d".formatted(played.toHours(), played.toMinutesPart(), played.toSecondsPart());
    }

    // task 4
    private static long ttlMillis(String setting) {
        var ttl = Duration.ZERO;
        var m = TTL_PART.matcher(setting);
        while (m.find()) {
            long qty = Long.parseLong(m.group(1));
            ttl = switch (m.group(2)) {
                case "d" -> ttl.plusDays(qty);
                case "h" -> ttl.plusHours(qty);
                case "m" -> ttl.plusMinutes(qty);
                case "s" -> ttl.plusSeconds(qty);
                default -> ttl.plusMillis(qty);
            };
        }
        return ttl.toMillis();
    }

    // task 5
    private static String lastSeenLabel(long seenAtMs) {
        long mins = (System.currentTimeMillis() - seenAtMs) / 60_000;
        if (mins < 1) {
            return "moments ago";
        }
        if (mins < 60) {
            return mins == 1 ? "a minute ago" : mins + " minutes ago";
        }
        long hrs = mins / 60;
        if (hrs < 24) {
            return hrs == 1 ? "an hour ago" : hrs + " hours ago";
        }
        return hrs < 48 ? "a day ago" : hrs / 24 + " days ago";
    }

    // task 6
    private static String finishingPlace(int place) {
        String ending = "th";
        boolean teen = place / 10 % 10 == 1;
        if (!teen && place % 10 >= 1 && place % 10 <= 3) {
            ending = List.of("st", "nd", "rd").get(place % 10 - 1);
        }
        return place + ending;
    }

    // task 7
    private static String chapterLabel(int chapter) {
        String[] ones = {"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
        String[] tens = {"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"};
        String[] hundreds = {"", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"};
        return "M".repeat(chapter / 1000)
                + hundreds[chapter / 100 % 10]
                + tens[chapter / 10 % 10]
                + ones[chapter % 10];
    }

    // task 8
    private static int volumeNo(String spine) {
        int total = 0;
        int toTheRight = 0;
        for (int pos = spine.length() - 1; pos >= 0; pos--) {
            int worth = GLYPHS.get(spine.charAt(pos));
            total += worth < toTheRight ? -worth : worth;
            toTheRight = worth;
        }
        return total;
    }

    // task 9
    private static String followerBadge(int followers) {
        if (followers >= 999_950_000) {
            return String.format(Locale.US, "%.1fB", followers / 1e9);
        } else if (followers >= 999_950) {
            return String.format(Locale.US, "%.1fM", followers / 1e6);
        } else if (followers >= 1_000) {
            return String.format(Locale.US, "%.1fk", followers / 1e3);
        }
        return String.valueOf(followers);
    }

    // task 10
    private static String dbColumnFor(Field property) {
        return property.getName()
                .replaceAll("([A-Z]+)([A-Z][a-z])", "$1_$2")
                .replaceAll("([a-z\\d])([A-Z])", "$1_$2")
                .toLowerCase(Locale.ROOT);
    }

    // task 11
    private static String beanProperty(String column) {
        var bits = column.toLowerCase(Locale.ROOT).split("_");
        return Arrays.stream(bits)
                .filter(bit -> !bit.isEmpty())
                .reduce((soFar, bit) -> soFar + Character.toUpperCase(bit.charAt(0)) + bit.substring(1))
                .orElse("");
    }

    // task 12
    private static String headline(String typed) {
        if (typed == null || typed.isBlank()) {
            return "";
        }
        return Arrays.stream(typed.strip().split("\\s+"))
                .map(w -> w.substring(0, 1).toUpperCase() + w.substring(1).toLowerCase())
                .collect(Collectors.joining(" "));
    }

    // task 13
    private static String safeForPage(String comment) {
        if (comment == null) {
            return "";
        }
        return comment.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#x27;");
    }

    // task 14
    private static String quoted(String msg) {
        var out = new StringBuilder("\"");
        for (char ch : msg.toCharArray()) {
            if (ch == '"' || ch == '\\') {
                out.append('\\').append(ch);
            } else if (ch == '\n') {
                out.append("\\n");
            } else if (ch < ' ') {
                out.append("\\u").append(HexFormat.of().toHexDigits(ch));
            } else {
                out.append(ch);
            }
        }
        return out.append('"').toString();
    }

    // task 15
    private static String plainMailBody(String markup) {
        return markup.replaceAll("(?is)<(script|style)\\b.*?</\\1>", "")
                .replaceAll("(?i)<br\\s*/?>|</p>", " ")
                .replaceAll("<[^>]+>", "")
                .replaceAll("\\s+", " ")
                .trim();
    }

    // task 16
    private static String teaser(String article, int room) {
        if (article.length() > room) {
            int gap = article.lastIndexOf(' ', room - 1);
            article = article.substring(0, gap > 0 ? gap : room - 1) + "\u2026";
        }
        return article;
    }

    // task 17
    private static String accountForReceipt(String iban) {
        int hidden = iban.length() - 4;
        if (hidden <= 0) {
            return iban;
        }
        return "*".repeat(hidden) + iban.substring(hidden);
    }

    // task 18
    private static String recipientHint(String login) {
        var halves = login.split("@", 2);
        if (halves.length < 2 || halves[0].isEmpty()) {
            return "***";
        }
        return halves[0].charAt(0) + "***@" + halves[1];
    }

    // task 19
    private static long mentions(String keyword, String transcript) {
        if (keyword.isEmpty()) {
            return 0;
        }
        return Pattern.compile(keyword, Pattern.LITERAL)
                .matcher(transcript)
                .results()
                .count();
    }

    // task 20
    private static int typoScore(String typed, String command) {
        var grid = new int[typed.length() + 1][command.length() + 1];
        for (int r = 0; r <= typed.length(); r++) {
            for (int c = 0; c <= command.length(); c++) {
                if (r == 0 || c == 0) {
                    grid[r][c] = r + c;
                } else if (typed.charAt(r - 1) == command.charAt(c - 1)) {
                    grid[r][c] = grid[r - 1][c - 1];
                } else {
                    grid[r][c] = 1 + Math.min(grid[r - 1][c - 1], Math.min(grid[r - 1][c], grid[r][c - 1]));
                }
            }
        }
        return grid[typed.length()][command.length()];
    }

    // task 21
    private static String tabCompletion(List<String> candidates) {
        String stem = candidates.isEmpty() ? "" : candidates.get(0);
        for (var option : candidates) {
            while (!option.startsWith(stem)) {
                stem = stem.substring(0, stem.length() - 1);
            }
        }
        return stem;
    }

    // task 22
    private static boolean readsBothWays(String guess) {
        var letters = guess.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{Nd}]", "");
        var backwards = new StringBuilder(letters).reverse();
        return letters.contentEquals(backwards);
    }

    // task 23
    private static boolean formulaClosesProperly(String formula) {
        var awaited = new Stack<Character>();
        for (char ch : formula.toCharArray()) {
            switch (ch) {
                case '(' -> awaited.push(')');
                case '[' -> awaited.push(']');
                case '{' -> awaited.push('}');
                case ')', ']', '}' -> {
                    if (awaited.empty() || awaited.pop() != ch) {
                        return false;
                    }
                }
            }
        }
        return awaited.empty();
    }

    // task 24
    private static Map<String, String> callbackArgs(URI redirect) {
        if (redirect.getRawQuery() == null) {
            return Map.of();
        }
        return Arrays.stream(redirect.getRawQuery().split("&"))
                .filter(arg -> !arg.isEmpty())
                .map(arg -> arg.split("=", 2))
                .collect(Collectors.toMap(
                        kv -> URLDecoder.decode(kv[0], UTF_8),
                        kv -> kv.length > 1 ? URLDecoder.decode(kv[1], UTF_8) : "",
                        (older, newer) -> newer));
    }

    // task 25
    private static String searchSuffix(Map<String, Object> filters) {
        return filters.entrySet().stream()
                .filter(f -> f.getValue() != null)
                .map(f -> URLEncoder.encode(f.getKey(), UTF_8) + "="
                        + URLEncoder.encode(f.getValue().toString(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    // task 26
    private static String personalise(Map<String, String> customer, String letter) {
        return MERGE_TAG.matcher(letter).replaceAll(tag -> {
            var filled = customer.getOrDefault(tag.group(1), tag.group());
            return Matcher.quoteReplacement(filled);
        });
    }

    // task 27
    private static boolean ruleCovers(String rule, String topic) {
        var regex = rule.codePoints()
                .mapToObj(cp -> switch (cp) {
                    case '*' -> ".*";
                    case '?' -> ".";
                    default -> Pattern.quote(Character.toString(cp));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL).matcher(topic).matches();
    }

    // task 28
    private static Optional<String> attachmentKind(File upload) {
        var shown = upload.getName();
        int cut = shown.lastIndexOf('.');
        if (cut > 0 && cut < shown.length() - 1) {
            return Optional.of(shown.substring(cut + 1).toLowerCase(Locale.ROOT));
        }
        return Optional.empty();
    }

    // task 29
    private static String downloadTitle(String reportTitle) {
        var tidy = reportTitle.strip()
                .replaceAll("[\\\\/:*?\"<>|\\p{Cntrl}]+", "-")
                .replaceAll("[. ]+$", "");
        if (tidy.isEmpty()) {
            return "untitled";
        }
        return tidy;
    }

    // task 30
    private static String canonicalRoute(String requested) {
        var trail = new LinkedList<String>();
        for (var hop : requested.split("/")) {
            switch (hop) {
                case "", "." -> { }
                case ".." -> trail.pollLast();
                default -> trail.add(hop);
            }
        }
        return "/" + String.join("/", trail);
    }

    // task 31
    private static boolean usableGateway(String entered) {
        var m = QUAD.matcher(entered);
        return m.matches()
                && IntStream.rangeClosed(1, 4)
                        .map(g -> Integer.parseInt(m.group(g)))
                        .allMatch(part -> part < 256);
    }

    // task 32
    private static long geoLookupKey(String client) {
        var packed = ByteBuffer.allocate(4);
        for (var piece : client.split("\\.")) {
            packed.put((byte) Integer.parseInt(piece));
        }
        return Integer.toUnsignedLong(packed.flip().getInt());
    }

    // task 33
    private static boolean panLooksRight(String entered) {
        var pan = entered.replaceAll("[ -]", "");
        if (!pan.matches("\\d{12,19}")) {
            return false;
        }
        int total = IntStream.range(0, pan.length())
                .map(k -> (pan.charAt(pan.length() - 1 - k) - '0') * (k % 2 + 1))
                .map(v -> v / 10 + v % 10)
                .sum();
        return total % 10 == 0;
    }

    // task 34
    private static boolean scannedCleanly(String barcode) {
        if (!barcode.matches("\\d{13}")) {
            return false;
        }
        int[] d = barcode.chars().map(Character::getNumericValue).toArray();
        int weighted = 0;
        for (int k = 0; k < 12; k += 2) {
            weighted += d[k] + 3 * d[k + 1];
        }
        return d[12] == (10 - weighted % 10) % 10;
    }

    // task 35
    private static boolean meetsSignupPolicy(String secret) {
        return secret != null
                && secret.length() >= 10
                && secret.chars().anyMatch(Character::isUpperCase)
                && secret.chars().anyMatch(Character::isLowerCase)
                && secret.chars().anyMatch(Character::isDigit);
    }

    // task 36
    private static String newInviteCode(int size) {
        return new SecureRandom().ints('0', 'z' + 1)
                .filter(Character::isLetterOrDigit)
                .limit(size)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    // task 37
    private static Color themeAccent(String css) {
        int packed = Integer.parseInt(css.startsWith("#") ? css.substring(1) : css, 16);
        int r = (packed >> 16) & 0xff;
        int g = (packed >> 8) & 0xff;
        int b = packed & 0xff;
        return new Color(r, g, b);
    }

    // task 38
    private static double howLight(Color backdrop) {
        double perceived = 0.299 * backdrop.getRed()
                + 0.587 * backdrop.getGreen()
                + 0.114 * backdrop.getBlue();
        return perceived / 255;
    }

    // task 39
    private static double metresToDropOff(double[] courier, double[] dropOff) {
        double from = Math.toRadians(courier[0]);
        double to = Math.toRadians(dropOff[0]);
        double eastward = Math.toRadians(dropOff[1] - courier[1]);
        double h = Math.pow(Math.sin((to - from) / 2), 2)
                + Math.cos(from) * Math.cos(to) * Math.pow(Math.sin(eastward / 2), 2);
        double arc = 2 * Math.atan2(Math.sqrt(h), Math.sqrt(Math.max(0, 1 - h)));
        return 6_371_000 * arc;
    }

    // task 40
    private static boolean deliversTo(List<Point2D> zone, Point2D customer) {
        if (zone.size() < 3) {
            return false;
        }
        var fence = new Path2D.Double(Path2D.WIND_EVEN_ODD);
        fence.moveTo(zone.get(0).getX(), zone.get(0).getY());
        zone.stream().skip(1).forEach(corner -> fence.lineTo(corner.getX(), corner.getY()));
        fence.closePath();
        return fence.contains(customer);
    }

    // task 41
    private static double typicalRent(List<Integer> rents) {
        int listings = rents.size();
        return rents.stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .skip((listings - 1) / 2)
                .limit(2 - listings % 2)
                .average()
                .orElse(Double.NaN);
    }

    // task 42
    private static double jitter(List<Long> pings) {
        double avg = pings.stream().mapToLong(Long::longValue).average().orElse(0);
        double spread = pings.stream()
                .mapToDouble(ping -> Math.pow(ping - avg, 2))
                .average()
                .orElse(0);
        return Math.sqrt(spread);
    }

    // task 43
    private static long latencyAt(int pct, Collection<Long> timings) {
        if (timings.isEmpty()) {
            return 0;
        }
        var fastestFirst = timings.stream().sorted().toList();
        int slot = (int) Math.ceil(pct * (double) fastestFirst.size() / 100);
        return fastestFirst.get(Math.max(slot - 1, 0));
    }

    // task 44
    private static List<Double> trendLine(List<Double> closes, int days) {
        return IntStream.rangeClosed(days, closes.size())
                .mapToObj(until -> closes.subList(until - days, until))
                .map(span -> span.stream().collect(Collectors.averagingDouble(Double::doubleValue)))
                .toList();
    }

    // task 45
    private static double relevance(float[] question, float[] passage) {
        ToDoubleBiFunction<float[], float[]> inner =
                (u, v) -> IntStream.range(0, u.length).mapToDouble(k -> (double) u[k] * v[k]).sum();
        double scale = Math.sqrt(inner.applyAsDouble(question, question) * inner.applyAsDouble(passage, passage));
        if (scale == 0) {
            return 0;
        }
        return inner.applyAsDouble(question, passage) / scale;
    }

    // task 46
    private static boolean goodBucketCount(int buckets) {
        if (buckets < 2) {
            return false;
        }
        return IntStream.rangeClosed(2, (int) Math.sqrt(buckets))
                .noneMatch(divisor -> buckets % divisor == 0);
    }

    // task 47
    private static long sharedSecret(long peerKey, long ownKey, long field) {
        var theirs = BigInteger.valueOf(peerKey);
        var ours = BigInteger.valueOf(ownKey);
        var agreed = theirs.modPow(ours, BigInteger.valueOf(field));
        return agreed.longValueExact();
    }

    // task 48
    private static double gaugeReading(double raw, int precision) {
        if (Double.isNaN(raw) || Double.isInfinite(raw)) {
            return raw;
        }
        double shift = Math.pow(10, precision);
        return Math.round(raw * shift) / shift;
    }

    // task 49
    private static int billableNights(Month period, int fiscalYear) {
        var opens = LocalDate.of(fiscalYear, period, 1);
        var closes = opens.plusMonths(1);
        long nights = closes.toEpochDay() - opens.toEpochDay();
        return (int) nights;
    }

    // task 50
    private static int howOldIsPatient(String dob) {
        var born = LocalDate.parse(dob);
        var lived = Period.between(born, LocalDate.now());
        if (lived.isNegative()) {
            throw new IllegalStateException("patient record has a future DOB");
        }
        return lived.getYears();
    }

    // task 51
    private static NavigableMap<Instant, Instant> busyBlocks(List<Instant[]> meetings) {
        var blocks = new TreeMap<Instant, Instant>();
        meetings.stream().sorted(Comparator.comparing(m -> m[0])).forEachOrdered(m -> {
            var latest = blocks.lastEntry();
            if (latest == null || latest.getValue().isBefore(m[0])) {
                blocks.put(m[0], m[1]);
            } else if (m[1].isAfter(latest.getValue())) {
                blocks.put(latest.getKey(), m[1]);
            }
        });
        return blocks;
    }

    // task 52
    private static <L, C> Map<L, List<C>> swimlanes(Function<C, L> laneOf, Collection<C> cards) {
        if (cards == null) {
            return Map.of();
        }
        return cards.stream()
                .collect(Collectors.groupingBy(laneOf, LinkedHashMap::new, Collectors.toList()));
    }

    // task 53
    private static <I, E> Map<I, E> lookupTable(Collection<E> entities, Function<E, I> idOf) {
        var table = new HashMap<I, E>();
        for (var entity : entities) {
            table.put(idOf.apply(entity), entity);
        }
        return table;
    }

    // task 54
    private static <E> List<E> dropRedeliveries(List<E> inbox, Function<E, ?> messageId) {
        var firstCopy = new LinkedHashMap<Object, E>();
        for (var msg : inbox) {
            firstCopy.putIfAbsent(messageId.apply(msg), msg);
        }
        return List.copyOf(firstCopy.values());
    }

    // task 55
    private static <C> Map<C, Long> tally(List<C> ballots) {
        return ballots.stream()
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(
                        Function.identity(),
                        Collectors.counting()));
    }

    // task 56
    private static <C> Optional<C> pollWinner(List<C> votes) {
        return votes.stream()
                .collect(Collectors.groupingBy(v -> v, Collectors.counting()))
                .entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    // task 57
    private static <S> List<S> doubleBooked(List<S> seats) {
        return seats.stream()
                .filter(seat -> seats.indexOf(seat) != seats.lastIndexOf(seat))
                .distinct()
                .toList();
    }

    // task 58
    private static <P> List<P> leaderboard(Collection<P> players, Comparator<P> byScore, int spots) {
        return players.stream()
                .sorted(byScore.reversed())
                .limit(spots)
                .collect(Collectors.toList());
    }

    // task 59
    private static <U, D> Map<D, U> occupants(Map<U, D> deskOf) {
        var whoSitsAt = new HashMap<D, U>();
        deskOf.forEach((user, desk) -> {
            whoSitsAt.put(desk, user);
        });
        return Collections.unmodifiableMap(whoSitsAt);
    }

    // task 60
    private static <S, P extends Comparable<P>> LinkedHashMap<S, P> cheapestFirst(Map<S, P> quotes) {
        return quotes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        (x, y) -> x,
                        LinkedHashMap::new));
    }

    // task 61
    private static <S, Q> Map<S, Q> pooledStock(BinaryOperator<Q> plus, Map<S, Q> shop, Map<S, Q> depot) {
        return Stream.concat(shop.entrySet().stream(), depot.entrySet().stream())
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        plus));
    }

    // task 62
    private static <Q, A, G> List<G> markPaper(List<Q> questions, List<A> answers, BiFunction<Q, A, G> marker) {
        int attempted = Math.min(questions.size(), answers.size());
        return IntStream.range(0, attempted)
                .mapToObj(no -> marker.apply(questions.get(no), answers.get(no)))
                .toList();
    }

    // task 63
    private static <P> List<P> blendFeed(List<P> organic, List<P> promoted) {
        var feed = new ArrayList<P>();
        int paired = Math.min(organic.size(), promoted.size());
        for (int slot = 0; slot < paired; slot++) {
            feed.add(organic.get(slot));
            feed.add(promoted.get(slot));
        }
        feed.addAll(organic.subList(paired, organic.size()));
        feed.addAll(promoted.subList(paired, promoted.size()));
        return feed;
    }

    // task 64
    private static <E> List<E> onCallOrder(int week, List<E> team) {
        if (team.size() < 2) {
            return team;
        }
        var roster = new ArrayList<>(team);
        Collections.rotate(roster, -week);
        return roster;
    }

    // task 65
    private static <R> List<R> visibleRows(int screen, int perScreen, List<R> hits) {
        long alreadyShown = (long) Math.max(screen, 0) * perScreen;
        return hits.stream()
                .skip(alreadyShown)
                .limit(perScreen)
                .toList();
    }

    // task 66
    private static <E> List<E> drawWinners(Collection<E> entrants, int prizes) {
        var hat = new ArrayList<>(entrants);
        Collections.shuffle(hat);
        if (hat.size() <= prizes) {
            return hat;
        }
        return hat.subList(0, prizes);
    }

    // task 67
    private static <S> List<List<S>> possibleRoutes(List<S> stops) {
        List<List<S>> routes = List.of(List.of());
        for (var stop : stops) {
            var longer = new ArrayList<List<S>>();
            for (var route : routes) {
                for (int at = 0; at <= route.size(); at++) {
                    var detour = new ArrayList<>(route);
                    detour.add(at, stop);
                    longer.add(detour);
                }
            }
            routes = longer;
        }
        return routes;
    }

    // task 68
    private static <C> List<List<C>> couponCombos(List<C> coupons) {
        var combos = new ArrayList<List<C>>();
        combos.add(List.of());
        for (var coupon : coupons) {
            for (var without : List.copyOf(combos)) {
                var with = new ArrayList<>(without);
                with.add(coupon);
                combos.add(with);
            }
        }
        return combos;
    }

    // task 69
    private static <O> List<List<O>> skuVariants(List<List<O>> options) {
        if (options.isEmpty()) {
            return List.of(List.of());
        }
        var tails = skuVariants(options.subList(1, options.size()));
        return options.get(0).stream()
                .flatMap(choice -> tails.stream()
                        .map(tail -> Stream.concat(Stream.of(choice), tail.stream()).toList()))
                .toList();
    }

    // task 70
    private static <V> List<List<V>> chartSeries(List<List<V>> records) {
        if (records.isEmpty()) {
            return List.of();
        }
        return IntStream.range(0, records.get(0).size())
                .mapToObj(metric -> records.stream().map(rec -> rec.get(metric)).toList())
                .toList();
    }

    // task 71
    private static <T> Map.Entry<List<T>, List<T>> triage(Predicate<T> urgent, Collection<T> tickets) {
        var piles = tickets.stream()
                .collect(Collectors.partitioningBy(urgent));
        var now = piles.get(true);
        var later = piles.get(false);
        return Map.entry(now, later);
    }

    // task 72
    private static <E extends Comparable<E>> List<E> combinedTimeline(List<E> local, List<E> remote) {
        var incoming = new ArrayDeque<>(remote);
        var timeline = new ArrayList<E>();
        for (var event : local) {
            while (!incoming.isEmpty() && incoming.peek().compareTo(event) < 0) {
                timeline.add(incoming.poll());
            }
            timeline.add(event);
        }
        timeline.addAll(incoming);
        return timeline;
    }

    // task 73
    private static <S> List<S> bootSequence(Map<S, Set<S>> needs) {
        var waiting = new LinkedHashSet<>(needs.keySet());
        needs.values().forEach(waiting::addAll);
        var started = new LinkedHashSet<S>();
        while (!waiting.isEmpty()) {
            var ready = waiting.stream()
                    .filter(svc -> started.containsAll(needs.getOrDefault(svc, Set.of())))
                    .toList();
            if (ready.isEmpty()) {
                throw new IllegalStateException("services wait on each other: " + waiting);
            }
            started.addAll(ready);
            ready.forEach(waiting::remove);
        }
        return List.copyOf(started);
    }

    // task 74
    private static <R> Set<R> effectiveRoles(R granted, Map<R, List<R>> implies) {
        var held = new HashSet<R>();
        Set<R> fresh = Set.of(granted);
        while (held.addAll(fresh)) {
            fresh = fresh.stream()
                    .flatMap(role -> implies.getOrDefault(role, List.of()).stream())
                    .filter(role -> !held.contains(role))
                    .collect(Collectors.toSet());
        }
        return held;
    }

    // task 75
    private static <C> Supplier<C> onFirstUse(Supplier<C> connect) {
        var slot = new ArrayList<C>(1);
        return () -> {
            synchronized (slot) {
                if (slot.isEmpty()) {
                    slot.add(connect.get());
                }
                return slot.get(0);
            }
        };
    }

    // task 76
    private static <R> Optional<R> askVendor(Duration patience, Supplier<R> request) throws InterruptedException {
        var reply = new FutureTask<R>(request::get);
        var worker = new Thread(reply, "vendor-call");
        worker.setDaemon(true);
        worker.start();
        try {
            return Optional.ofNullable(reply.get(patience.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException tooSlow) {
            return Optional.empty();
        } catch (ExecutionException ex) {
            throw new IllegalStateException("vendor call failed", ex.getCause());
        } finally {
            reply.cancel(true);
        }
    }

    // task 77
    private static void blockForStartup(int maxSecs, Callable<Boolean> healthy) throws Exception {
        var giveUpAt = Instant.now().plusSeconds(maxSecs);
        do {
            if (healthy.call()) {
                return;
            }
            Thread.sleep(250);
        } while (Instant.now().isBefore(giveUpAt));
        throw new TimeoutException("still not up after " + maxSecs + "s");
    }

    // task 78
    private static void stopWorkers(ExecutorService pool) {
        pool.shutdown();
        try {
            pool.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException ie) {
            Thread.currentThread().interrupt();
        }
        if (!pool.isTerminated()) {
            var abandoned = pool.shutdownNow();
            LOG.warning("forced stop, " + abandoned.size() + " jobs never ran");
        }
    }

    // task 79
    private static Throwable whatReallyFailed(Throwable wrapper) {
        var inner = wrapper.getCause();
        if (inner == null) {
            return wrapper;
        }
        return whatReallyFailed(inner);
    }

    // task 80
    private static String crashDetails(Exception boom) {
        var captured = new ByteArrayOutputStream();
        var sink = new PrintStream(captured, false, UTF_8);
        boom.printStackTrace(sink);
        sink.flush();
        return captured.toString(UTF_8);
    }

    // task 81
    private static String responseText(InputStream body) {
        try (body) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException ex) {
            throw new UncheckedIOException("response was cut off", ex);
        }
    }

    // task 82
    private static void wipeWorkspace(Path workspace) throws IOException {
        if (Files.notExists(workspace)) {
            return;
        }
        try (var tree = Files.walk(workspace)) {
            for (var leftover : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(leftover);
            }
        }
    }

    // task 83
    private static void scaffoldProject(Path skeleton, Path project) throws IOException {
        try (var tree = Files.walk(skeleton)) {
            for (var original : tree.toList()) {
                var twin = project.resolve(skeleton.relativize(original));
                if (Files.isDirectory(original)) {
                    Files.createDirectories(twin);
                } else {
                    Files.copy(original, twin, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    // task 84
    private static long quotaUsed(String home) throws IOException {
        try (var everything = Files.walk(Path.of(home))) {
            return everything.map(Path::toFile)
                    .filter(File::isFile)
                    .mapToLong(File::length)
                    .sum();
        }
    }

    // task 85
    private static List<File> discoverAssets(String type, File folder) {
        var found = new ArrayList<File>();
        for (var item : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            if (item.isDirectory()) {
                found.addAll(discoverAssets(type, item));
            } else if (item.getName().endsWith("." + type)) {
                found.add(item);
            }
        }
        return found;
    }

    // task 86
    private static void installPlugin(File bundle, File pluginHome) throws IOException {
        try (var zip = new ZipFile(bundle)) {
            for (var member : zip.stream().filter(m -> !m.isDirectory()).toList()) {
                var dest = new File(pluginHome, member.getName()).getCanonicalFile();
                if (!dest.toPath().startsWith(pluginHome.getCanonicalPath())) {
                    throw new ZipException("bad path in plugin: " + member.getName());
                }
                dest.getParentFile().mkdirs();
                try (var src = zip.getInputStream(member); var sink = new FileOutputStream(dest)) {
                    src.transferTo(sink);
                }
            }
        }
    }

    // task 87
    private static byte[] shrinkForCache(byte[] payload) {
        var blob = new ByteArrayOutputStream(payload.length / 2);
        try (var packer = new GZIPOutputStream(blob)) {
            packer.write(payload);
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
        return blob.toByteArray();
    }

    // task 88
    private static byte[] restoreCached(byte[] blob) {
        try (var unpacker = new GZIPInputStream(new ByteArrayInputStream(blob))) {
            return unpacker.readAllBytes();
        } catch (IOException ex) {
            throw new UncheckedIOException("corrupt cache entry", ex);
        }
    }

    // task 89
    private static void saveCheckpoint(String json, Path stateFile) {
        var draft = stateFile.resolveSibling(stateFile.getFileName() + ".part");
        try {
            Files.writeString(draft, json);
            Files.move(draft, stateFile, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException ex) {
            draft.toFile().delete();
            throw new UncheckedIOException("checkpoint not saved", ex);
        }
    }

    // task 90
    private static Properties settingsFor(String profile) {
        var url = Application.class.getResource("/config/" + profile + ".properties");
        if (url == null) {
            throw new IllegalStateException("unknown profile " + profile);
        }
        var settings = new Properties();
        try (var src = new InputStreamReader(url.openStream(), UTF_8)) {
            settings.load(src);
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
        return settings;
    }

    // task 91
    private static String webhookSignature(String payload, String secret)
            throws NoSuchAlgorithmException, InvalidKeyException {
        var signer = Mac.getInstance(SIGNING_ALG);
        signer.init(new SecretKeySpec(secret.getBytes(UTF_8), SIGNING_ALG));
        signer.update(payload.getBytes(UTF_8));
        byte[] tag = signer.doFinal();
        return Base64.getEncoder().encodeToString(tag);
    }

    // task 92
    private static Field mappedMember(String attribute, Class<?> entity) throws NoSuchFieldException {
        try {
            return entity.getDeclaredField(attribute);
        } catch (NoSuchFieldException notHere) {
            if (entity.getSuperclass() == null) {
                throw notHere;
            }
            return mappedMember(attribute, entity.getSuperclass());
        }
    }

    // task 93
    private static void collectTranslations(String scope, Map<?, ?> yaml, Map<String, String> bundle) {
        yaml.forEach((label, node) -> {
            var id = scope.isEmpty() ? label.toString() : scope + "." + label;
            if (node instanceof Map<?, ?> section) {
                collectTranslations(id, section, bundle);
            } else {
                bundle.put(id, String.valueOf(node));
            }
        });
    }

    // task 94
    private static int[] pagesToPrint(String selection) {
        return Arrays.stream(selection.replace(" ", "").split(","))
                .filter(chunk -> !chunk.isEmpty())
                .map(chunk -> chunk.split("-"))
                .flatMapToInt(ends -> IntStream.rangeClosed(
                        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .toArray();
    }

    // task 95
    private static List<String> recentLogOutput(int howMany, String logPath) {
        try {
            var all = Files.readAllLines(Path.of(logPath));
            return all.subList(Math.max(0, all.size() - howMany), all.size());
        } catch (IOException ex) {
            throw new UncheckedIOException("can't open " + logPath, ex);
        }
    }

    // task 96
    private static String cellLetters(int position) {
        var letters = "";
        while (position > 0) {
            position--;
            letters = (char) ('A' + position % 26) + letters;
            position /= 26;
        }
        return letters;
    }
}
