import java.io.*;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.*;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public class Legacy {

    private static final String ENC = "UTF-8";
    private static final int BUF_SZ = 4096;
    private static final int[] ROM_V = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final String[] ROM_S = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};
    private static final String CHARS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final Random RND = new SecureRandom();

    // task 1
    public static String toHexStr(byte[] b) {
        if (b == null) return null;
        StringBuffer sb = new StringBuffer();
        for (int i = 0; i < b.length; i++) {
            String h = Integer.toHexString(b[i] & 0xff);
            if (h.length() == 1) sb.append('0');
            sb.append(h);
        }
        return sb.toString();
    }

    // task 2
    public static byte[] hex2bin(String s) {
        if (s == null) return null;
        if (s.length() % 2 != 0) throw new IllegalArgumentException("odd length: " + s);
        byte[] b = new byte[s.length() / 2];
        for (int i = 0; i < b.length; i++) {
            b[i] = (byte) Integer.parseInt(s.substring(2 * i, 2 * i + 2), 16);
        }
        return b;
    }

    // task 3
    public String fmtElapsed(long ms) {
        long t = ms / 1000;
        long h = t / 3600;
        long m = (t % 3600) / 60;
        long s = t % 60;
        return (h < 10 ? "0" : "") + h + ":" + (m < 10 ? "0" : "") + m + ":" + (s < 10 ? "0" : "") + s;
    }

    // task 4
    public static long getSecs(String s) {
        if (s == null) return 0;
        long tot = 0, n = 0;
        for (int i = 0; i < s.length(); i++) {
            char c = Character.toLowerCase(s.charAt(i));
            if (c >= '0' && c <= '9') {
                n = n * 10 + (c - '0');
            } else if (c != ' ') {
                if (c == 'd') tot += n * 86400;
                else if (c == 'h') tot += n * 3600;
                else if (c == 'm') tot += n * 60;
                else if (c == 's') tot += n;
                else throw new IllegalArgumentException("bad unit in " + s);
                n = 0;
            }
        }
        return tot + n; // no unit = secs
    }

    // task 5
    public String agoTxt(Date d) {
        if (d == null) return "";
        long min = (System.currentTimeMillis() - d.getTime()) / 60000;
        if (min < 1) return "just now";
        if (min < 60) return min + (min == 1 ? " minute ago" : " minutes ago");
        long hrs = min / 60;
        if (hrs < 24) return hrs + (hrs == 1 ? " hour ago" : " hours ago");
        long dd = hrs / 24;
        return dd + (dd == 1 ? " day ago" : " days ago");
    }

    // task 6
    public static String nth(int n) {
        int r = Math.abs(n % 100);
        if (r >= 11 && r <= 13) return n + "th";
        switch (r % 10) {
            case 1:
                return n + "st";
            case 2:
                return n + "nd";
            case 3:
                return n + "rd";
            default:
                return n + "th";
        }
    }

    // task 7
    public static String int2rom(int n) {
        if (n <= 0 || n > 3999) throw new IllegalArgumentException("out of range: " + n);
        StringBuffer sb = new StringBuffer();
        for (int i = 0; i < ROM_V.length; i++) {
            while (n >= ROM_V[i]) {
                sb.append(ROM_S[i]);
                n -= ROM_V[i];
            }
        }
        return sb.toString();
    }

    // task 8
    public static int rom2int(String s) {
        if (s == null) return 0;
        s = s.trim().toUpperCase(Locale.ENGLISH);
        int res = 0, p = 0;
        for (int i = 0; i < ROM_S.length; i++) {
            while (s.startsWith(ROM_S[i], p)) {
                res += ROM_V[i];
                p += ROM_S[i].length();
            }
        }
        if (p != s.length()) throw new NumberFormatException(s);
        return res;
    }

    // task 9
    public String shortNum(long n) {
        if (n >= 1000000000L) {
            return (n / 100000000L) / 10.0 + "B";
        } else if (n >= 1000000L) {
            return (n / 100000L) / 10.0 + "M";
        } else if (n >= 1000L) {
            return (n / 100L) / 10.0 + "k";
        }
        return "" + n;
    }

    // task 10
    public static String toDbName(String s) {
        if (s == null) return null;
        StringBuffer sb = new StringBuffer();
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            if (Character.isUpperCase(c) && i > 0 && !Character.isUpperCase(s.charAt(i - 1))) {
                sb.append('_');
            }
            sb.append(Character.toLowerCase(c));
        }
        return sb.toString();
    }

    // task 11
    public static String col2prop(String col) {
        if (col == null) return null;
        StringBuffer sb = new StringBuffer();
        boolean up = false;
        for (int i = 0; i < col.length(); i++) {
            char c = col.charAt(i);
            if (c == '_') {
                up = sb.length() > 0;
            } else {
                sb.append(up ? Character.toUpperCase(c) : Character.toLowerCase(c));
                up = false;
            }
        }
        return sb.toString();
    }

    // task 12
    public String initCaps(String s) {
        if (s == null || s.length() == 0) return s;
        char[] cs = s.toCharArray();
        for (int i = 0; i < cs.length; i++) {
            if (i == 0 || Character.isWhitespace(cs[i - 1])) {
                cs[i] = Character.toUpperCase(cs[i]);
            }
        }
        return new String(cs);
    }

    // task 13
    public static String htmlEnc(String s) {
        if (s == null) return "";
        StringBuffer sb = new StringBuffer(s.length() + 16);
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            if (c == '<') sb.append("&lt;");
            else if (c == '>') sb.append("&gt;");
            else if (c == '&') sb.append("&amp;");
            else if (c == '"') sb.append("&quot;");
            else if (c == '\'') sb.append("&#39;");
            else sb.append(c);
        }
        return sb.toString();
    }

    // task 14
    public static String jsEsc(String s) {
        if (s == null) return "";
        StringBuffer sb = new StringBuffer();
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            int k = "\"\\\b\f\n\r\t".indexOf(c);
            if (k >= 0) {
                sb.append('\\').append("\"\\bfnrt".charAt(k));
            } else if (c < 32) {
                String h = "000" + Integer.toHexString(c);
                sb.append("\\u").append(h.substring(h.length() - 4));
            } else {
                sb.append(c);
            }
        }
        return sb.toString();
    }

    // task 15
    public String killTags(String html) {
        if (html == null) return null;
        StringBuffer sb = new StringBuffer();
        boolean in = false;
        for (int i = 0; i < html.length(); i++) {
            char c = html.charAt(i);
            if (c == '<') in = true;
            else if (c == '>' && in) in = false;
            else if (!in) sb.append(c);
        }
        return sb.toString();
    }

    // task 16
    public static String chop(String s, int max) {
        if (s == null || s.length() <= max) return s;
        int p = s.lastIndexOf(' ', max);
        if (p <= 0) {
            p = max; // one long word
        }
        return s.substring(0, p).trim() + "...";
    }

    // task 17
    public String hideAcctNo(String no) {
        if (no == null || no.length() <= 4) return no;
        char[] cs = no.toCharArray();
        for (int i = 0; i < cs.length - 4; i++) {
            cs[i] = '*';
        }
        return new String(cs);
    }

    // task 18
    public String hideMail(String em) {
        if (em == null) return null;
        int at = em.indexOf('@');
        if (at < 1) return em;
        StringBuffer sb = new StringBuffer(em);
        for (int i = at == 1 ? 0 : 1; i < at; i++) {
            sb.setCharAt(i, '*');
        }
        return sb.toString();
    }

    // task 19
    public static int cntStr(String s, String sub) {
        if (s == null || sub == null || sub.length() == 0) return 0;
        int cnt = 0, p = 0;
        while ((p = s.indexOf(sub, p)) != -1) {
            cnt++;
            p += sub.length();
        }
        return cnt;
    }

    // task 20
    public static int lev(String a, String b) {
        if (a == null) a = "";
        if (b == null) b = "";
        int n = a.length(), m = b.length();
        int[][] d = new int[n + 1][m + 1];
        for (int i = 0; i <= n; i++) d[i][0] = i;
        for (int j = 0; j <= m; j++) d[0][j] = j;
        for (int i = 1; i <= n; i++) {
            for (int j = 1; j <= m; j++) {
                int c = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                d[i][j] = Math.min(Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1), d[i - 1][j - 1] + c);
            }
        }
        return d[n][m];
    }

    // task 21
    public static String getPfx(String[] arr) {
        if (arr == null || arr.length == 0) return "";
        String p = arr[0];
        for (int i = 1; i < arr.length; i++) {
            while (!arr[i].startsWith(p)) {
                p = p.substring(0, p.length() - 1);
            }
        }
        return p;
    }

    // task 22
    public boolean chkPalin(String s) {
        if (s == null) return false;
        int i = 0, j = s.length() - 1;
        while (i < j) {
            if (!Character.isLetterOrDigit(s.charAt(i))) {
                i++;
            } else if (!Character.isLetterOrDigit(s.charAt(j))) {
                j--;
            } else if (Character.toLowerCase(s.charAt(i++)) != Character.toLowerCase(s.charAt(j--))) {
                return false;
            }
        }
        return true;
    }

    // task 23
    public static boolean parensOk(String s) {
        if (s == null) return true;
        Stack<Character> st = new Stack<Character>();
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            if (c == '(' || c == '[' || c == '{') {
                st.push(c);
            } else if (c == ')' || c == ']' || c == '}') {
                if (st.empty()) return false;
                char o = st.pop();
                if ((c == ')' && o != '(') || (c == ']' && o != '[') || (c == '}' && o != '{')) return false;
            }
        }
        return st.empty();
    }

    // task 24
    public static Map<String, String> qs2map(String qs) throws UnsupportedEncodingException {
        Map<String, String> m = new HashMap<String, String>();
        if (qs == null) return m;
        StringTokenizer st = new StringTokenizer(qs, "&");
        while (st.hasMoreTokens()) {
            String t = st.nextToken();
            int p = t.indexOf('=');
            if (p < 0) {
                m.put(URLDecoder.decode(t, ENC), "");
            } else {
                m.put(URLDecoder.decode(t.substring(0, p), ENC), URLDecoder.decode(t.substring(p + 1), ENC));
            }
        }
        return m;
    }

    // task 25
    public static String mkQs(Map<String, String> prms) throws UnsupportedEncodingException {
        if (prms == null) return "";
        StringBuffer sb = new StringBuffer();
        for (Map.Entry<String, String> e : prms.entrySet()) {
            if (sb.length() > 0) sb.append('&');
            sb.append(URLEncoder.encode(e.getKey(), ENC)).append('=');
            if (e.getValue() != null) sb.append(URLEncoder.encode(e.getValue(), ENC));
        }
        return sb.toString();
    }

    // task 26
    public String substVars(String tpl, Map<String, String> vars) {
        if (tpl == null || vars == null) return tpl;
        StringBuffer sb = new StringBuffer();
        int p = 0, i;
        while ((i = tpl.indexOf("${", p)) >= 0) {
            int j = tpl.indexOf('}', i);
            if (j < 0) break;
            String v = vars.get(tpl.substring(i + 2, j));
            sb.append(tpl.substring(p, i));
            sb.append(v != null ? v : tpl.substring(i, j + 1)); // leave unknown ones alone
            p = j + 1;
        }
        return sb.append(tpl.substring(p)).toString();
    }

    // task 27
    public static boolean wcMatch(String s, String pat) {
        if (s == null || pat == null) return false;
        int i = 0, j = 0, star = -1, mk = 0;
        while (i < s.length()) {
            if (j < pat.length() && pat.charAt(j) == '*') {
                star = j++;
                mk = i;
            } else if (j < pat.length() && (pat.charAt(j) == '?' || pat.charAt(j) == s.charAt(i))) {
                i++;
                j++;
            } else if (star >= 0) {
                j = star + 1;
                i = ++mk;
            } else {
                return false;
            }
        }
        while (j < pat.length() && pat.charAt(j) == '*') j++;
        return j == pat.length();
    }

    // task 28
    public static String getExt(String fn) {
        if (fn == null) return null;
        int dot = fn.lastIndexOf('.');
        int sep = Math.max(fn.lastIndexOf('/'), fn.lastIndexOf('\\'));
        if (dot <= sep + 1) return "";
        return fn.substring(dot + 1);
    }

    // task 29
    public String fixFname(String fn) {
        if (fn == null || fn.trim().length() == 0) return "_";
        char[] cs = fn.trim().toCharArray();
        for (int i = 0; i < cs.length; i++) {
            if (cs[i] < 32 || "\\/:*?\"<>|".indexOf(cs[i]) != -1) cs[i] = '_';
        }
        String r = new String(cs);
        return r.equals(".") || r.equals("..") ? "_" : r;
    }

    // task 30
    public static String cleanPath(String p) {
        if (p == null) return null;
        boolean abs = p.startsWith("/");
        Stack<String> st = new Stack<String>();
        StringTokenizer tk = new StringTokenizer(p, "/");
        while (tk.hasMoreTokens()) {
            String t = tk.nextToken();
            if (t.equals("..")) {
                if (!st.empty() && !st.peek().equals("..")) st.pop();
                else if (!abs) st.push(t);
            } else if (!t.equals(".")) {
                st.push(t);
            }
        }
        if (st.empty()) return abs ? "/" : ".";
        StringBuffer sb = new StringBuffer();
        for (String t : st) sb.append('/').append(t);
        return abs ? sb.toString() : sb.substring(1);
    }

    // task 31
    public static boolean chkIp(String ip) {
        if (ip == null) return false;
        String[] a = ip.split("\\.", -1);
        if (a.length != 4) return false;
        for (int i = 0; i < 4; i++) {
            if (!a[i].matches("[0-9]{1,3}")) return false;
            if (Integer.parseInt(a[i]) > 255) return false;
        }
        return true;
    }

    // task 32
    public static long ip2long(String ip) {
        if (ip == null) return -1;
        String[] a = ip.split("\\.");
        if (a.length != 4) return -1;
        long r = 0;
        for (int i = 0; i < 4; i++) {
            int o = Integer.parseInt(a[i]);
            if (o < 0 || o > 255) return -1;
            r += (long) o << (24 - 8 * i);
        }
        return r;
    }

    // task 33
    public boolean mod10(String cc) {
        if (cc == null || cc.length() == 0) return false;
        int sum = 0;
        boolean alt = false;
        for (int i = cc.length() - 1; i >= 0; i--) {
            int n = cc.charAt(i) - '0';
            if (n < 0 || n > 9) return false;
            if (alt) {
                n *= 2;
                if (n > 9) n -= 9;
            }
            sum += n;
            alt = !alt;
        }
        return sum % 10 == 0;
    }

    // task 34
    public boolean eanOk(String cd) {
        if (cd == null) return false;
        cd = cd.replace("-", "").trim();
        if (cd.length() != 13) return false;
        int sum = 0;
        for (int i = 0; i < 12; i++) {
            int d = cd.charAt(i) - '0';
            if (d < 0 || d > 9) return false;
            sum += (i % 2 == 0) ? d : d * 3;
        }
        int chk = (10 - sum % 10) % 10;
        return chk == cd.charAt(12) - '0';
    }

    // task 35
    public static boolean chkPwd(String pw) {
        if (pw == null || pw.length() < 8) return false;
        boolean u = false, l = false, d = false;
        for (int i = 0; i < pw.length(); i++) {
            char c = pw.charAt(i);
            if (Character.isUpperCase(c)) u = true;
            else if (Character.isLowerCase(c)) l = true;
            else if (Character.isDigit(c)) d = true;
        }
        return u && l && d;
    }

    // task 36
    public static String genKey(int len) {
        StringBuffer sb = new StringBuffer(len);
        for (int i = 0; i < len; i++) {
            sb.append(CHARS.charAt(RND.nextInt(CHARS.length())));
        }
        return sb.toString();
    }

    // task 37
    public int[] getRGB(String clr) {
        if (clr == null) return null;
        if (clr.startsWith("#")) clr = clr.substring(1);
        if (clr.length() != 6) throw new IllegalArgumentException("bad color " + clr);
        int r = Integer.parseInt(clr.substring(0, 2), 16);
        int g = Integer.parseInt(clr.substring(2, 4), 16);
        int b = Integer.parseInt(clr.substring(4, 6), 16);
        return new int[] {r, g, b};
    }

    // task 38
    public static double calcLum(int r, int g, int b) {
        double[] c = {r / 255.0, g / 255.0, b / 255.0};
        for (int i = 0; i < 3; i++) {
            if (c[i] <= 0.03928) c[i] = c[i] / 12.92;
            else c[i] = Math.pow((c[i] + 0.055) / 1.055, 2.4);
        }
        return 0.2126 * c[0] + 0.7152 * c[1] + 0.0722 * c[2];
    }

    // task 39
    public static double distKm(double lat1, double lon1, double lat2, double lon2) {
        double dLat = (lat2 - lat1) * Math.PI / 180;
        double dLon = (lon2 - lon1) * Math.PI / 180;
        double a = Math.sin(dLat / 2) * Math.sin(dLat / 2)
                + Math.cos(lat1 * Math.PI / 180) * Math.cos(lat2 * Math.PI / 180)
                * Math.sin(dLon / 2) * Math.sin(dLon / 2);
        double c = 2 * Math.atan2(Math.sqrt(a), Math.sqrt(Math.max(0, 1 - a)));
        return 6371 * c;
    }

    // task 40
    public boolean inPoly(double[] xs, double[] ys, double x, double y) {
        if (xs == null || ys == null) return false;
        boolean in = false;
        for (int i = 0, j = xs.length - 1; i < xs.length; j = i++) {
            if ((ys[i] > y) != (ys[j] > y) && x < (xs[j] - xs[i]) * (y - ys[i]) / (ys[j] - ys[i]) + xs[i]) {
                in = !in;
            }
        }
        return in;
    }

    // task 41
    public static double calcMed(double[] v) {
        if (v == null || v.length == 0) return Double.NaN;
        double[] t = v.clone();
        Arrays.sort(t);
        int m = t.length / 2;
        if (t.length % 2 == 1) return t[m];
        return (t[m - 1] + t[m]) / 2;
    }

    // task 42
    public static double sdev(double[] v) {
        if (v == null || v.length == 0) return 0;
        double sum = 0;
        for (int i = 0; i < v.length; i++) sum += v[i];
        double avg = sum / v.length;
        double sq = 0;
        for (int i = 0; i < v.length; i++) {
            sq += (v[i] - avg) * (v[i] - avg);
        }
        return Math.sqrt(sq / v.length);
    }

    // task 43
    public static double pctl(double[] v, int p) {
        if (v == null || v.length == 0) return Double.NaN;
        double[] t = Arrays.copyOf(v, v.length);
        Arrays.sort(t);
        // nearest rank
        int k = (int) Math.ceil((double) p * t.length / 100) - 1;
        if (k < 0) k = 0;
        if (k >= t.length) k = t.length - 1;
        return t[k];
    }

    // task 44
    public double[] movAvg(double[] v, int w) {
        if (v == null || w <= 0 || v.length < w) return new double[0];
        double[] res = new double[v.length - w + 1];
        double sum = 0;
        for (int i = 0; i < v.length; i++) {
            sum += v[i];
            if (i >= w) sum -= v[i - w];
            if (i >= w - 1) res[i - w + 1] = sum / w;
        }
        return res;
    }

    // task 45
    public static double cosSim(double[] a, double[] b) {
        if (a == null || b == null || a.length != b.length) throw new IllegalArgumentException("bad vectors");
        double dp = 0, na = 0, nb = 0;
        for (int i = 0; i < a.length; i++) {
            dp += a[i] * b[i];
            na += a[i] * a[i];
            nb += b[i] * b[i];
        }
        if (na == 0 || nb == 0) return 0;
        return dp / (Math.sqrt(na) * Math.sqrt(nb));
    }

    // task 46
    public static boolean chkPrime(int n) {
        if (n < 2) return false;
        if (n % 2 == 0) return n == 2;
        for (int i = 3; i <= n / i; i += 2) {
            if (n % i == 0) return false;
        }
        return true;
    }

    // task 47
    public static int powMod(long b, long e, int m) {
        if (e < 0 || m <= 0) throw new IllegalArgumentException();
        long r = 1 % m;
        b = (b % m + m) % m;
        while (e > 0) {
            if ((e & 1) == 1) r = r * b % m;
            b = b * b % m;
            e >>= 1;
        }
        return (int) r;
    }

    // task 48
    public static double rnd(Double d, int dp) {
        if (d == null) return 0;
        if (d.isNaN() || d.isInfinite()) return d;
        BigDecimal bd = new BigDecimal(d.toString());
        bd = bd.setScale(dp, java.math.RoundingMode.HALF_UP);
        return bd.doubleValue();
    }

    // task 49
    public static int lastDay(int mm, int yy) {
        if (mm < 1 || mm > 12) throw new IllegalArgumentException("month " + mm);
        if (mm == 2) {
            boolean lp = (yy % 4 == 0 && yy % 100 != 0) || yy % 400 == 0;
            return lp ? 29 : 28;
        }
        if (mm == 4 || mm == 6 || mm == 9 || mm == 11) return 30;
        return 31;
    }

    // task 50
    public int calcAge(Date dob) {
        if (dob == null) return -1;
        Calendar b = Calendar.getInstance();
        b.setTime(dob);
        Calendar now = Calendar.getInstance();
        int age = now.get(Calendar.YEAR) - b.get(Calendar.YEAR);
        int dm = now.get(Calendar.MONTH) - b.get(Calendar.MONTH);
        if (dm < 0 || (dm == 0 && now.get(Calendar.DATE) < b.get(Calendar.DATE))) {
            age--; // no bday yet this year
        }
        return age;
    }

    // task 51
    public static List<int[]> squash(List<int[]> ivs) {
        List<int[]> res = new ArrayList<int[]>();
        if (ivs == null) return res;
        List<int[]> tmp = new ArrayList<int[]>(ivs);
        Collections.sort(tmp, new Comparator<int[]>() {
            public int compare(int[] a, int[] b) {
                return Integer.compare(a[0], b[0]);
            }
        });
        int[] cur = null;
        for (int[] iv : tmp) {
            if (cur == null || iv[0] > cur[1]) {
                cur = new int[] {iv[0], iv[1]};
                res.add(cur);
            } else if (iv[1] > cur[1]) {
                cur[1] = iv[1];
            }
        }
        return res;
    }

    // task 52
    public static <K, T> Map<K, List<T>> grp(List<T> lst, Function<T, K> fn) {
        Map<K, List<T>> m = new HashMap<K, List<T>>();
        if (lst == null) return m;
        for (T o : lst) {
            K k = fn.apply(o);
            List<T> l = m.get(k);
            if (l == null) {
                l = new ArrayList<T>();
                m.put(k, l);
            }
            l.add(o);
        }
        return m;
    }

    // task 53
    public static <K, T> Map<K, T> list2map(List<T> lst, Function<T, K> fn) {
        Map<K, T> m = new HashMap<K, T>();
        if (lst != null) {
            for (T o : lst) {
                if (o != null) m.put(fn.apply(o), o);
            }
        }
        return m;
    }

    // task 54
    public <T, K> List<T> uniq(List<T> lst, Function<T, K> fn) {
        List<T> res = new ArrayList<T>();
        if (lst == null) return res;
        Set<K> ks = new HashSet<K>();
        for (T o : lst) {
            K k = fn.apply(o);
            if (!ks.contains(k)) {
                ks.add(k);
                res.add(o);
            }
        }
        return res;
    }

    // task 55
    public static <T> Map<T, Integer> getCnts(Collection<T> c) {
        Map<T, Integer> m = new HashMap<T, Integer>();
        if (c == null) return m;
        for (T o : c) {
            Integer n = m.get(o);
            m.put(o, n == null ? 1 : n + 1);
        }
        return m;
    }

    // task 56
    public static <T> T topHit(List<T> lst) {
        if (lst == null) return null;
        Map<T, Integer> m = new HashMap<T, Integer>();
        T best = null;
        int max = 0;
        for (T o : lst) {
            int n = m.containsKey(o) ? m.get(o) + 1 : 1;
            m.put(o, n);
            if (n > max) {
                max = n;
                best = o;
            }
        }
        return best;
    }

    // task 57
    public <T> Set<T> getDups(Collection<T> c) {
        Set<T> dups = new LinkedHashSet<T>();
        if (c == null) return dups;
        Set<T> tmp = new HashSet<T>();
        for (Iterator<T> it = c.iterator(); it.hasNext();) {
            T o = it.next();
            if (!tmp.add(o)) dups.add(o);
        }
        return dups;
    }

    // task 58
    public static <T> List<T> topN(Collection<T> c, int n, Comparator<T> cmp) {
        if (c == null || n <= 0) return new ArrayList<T>();
        List<T> l = new ArrayList<T>(c);
        Collections.sort(l, Collections.reverseOrder(cmp));
        if (l.size() > n) {
            l = new ArrayList<T>(l.subList(0, n));
        }
        return l;
    }

    // task 59
    public static <K, V> Map<V, K> flip(Map<K, V> m) {
        if (m == null) return null;
        Map<V, K> r = new HashMap<V, K>();
        for (K k : m.keySet()) {
            r.put(m.get(k), k);
        }
        return r;
    }

    // task 60
    public static <K, V extends Comparable<V>> Map<K, V> sortByVal(Map<K, V> m) {
        if (m == null) return null;
        List<Map.Entry<K, V>> l = new ArrayList<Map.Entry<K, V>>(m.entrySet());
        Collections.sort(l, new Comparator<Map.Entry<K, V>>() {
            public int compare(Map.Entry<K, V> a, Map.Entry<K, V> b) {
                return a.getValue().compareTo(b.getValue());
            }
        });
        Map<K, V> r = new LinkedHashMap<K, V>();
        for (Map.Entry<K, V> e : l) {
            r.put(e.getKey(), e.getValue());
        }
        return r;
    }

    // task 61
    public <K, V> Map<K, V> addMaps(Map<K, V> m1, Map<K, V> m2, BiFunction<V, V, V> fn) {
        Map<K, V> r = new HashMap<K, V>();
        if (m1 != null) r.putAll(m1);
        if (m2 == null) return r;
        for (Map.Entry<K, V> e : m2.entrySet()) {
            K k = e.getKey();
            if (r.containsKey(k)) {
                r.put(k, fn.apply(r.get(k), e.getValue()));
            } else {
                r.put(k, e.getValue());
            }
        }
        return r;
    }

    // task 62
    public static <A, B, R> List<R> pairUp(List<A> l1, List<B> l2, BiFunction<A, B, R> fn) {
        List<R> res = new ArrayList<R>();
        if (l1 == null || l2 == null) return res;
        Iterator<A> i1 = l1.iterator();
        Iterator<B> i2 = l2.iterator();
        while (i1.hasNext() && i2.hasNext()) {
            res.add(fn.apply(i1.next(), i2.next()));
        }
        return res;
    }

    // task 63
    public static <T> List<T> mix(List<T> a, List<T> b) {
        List<T> res = new ArrayList<T>();
        int na = a == null ? 0 : a.size();
        int nb = b == null ? 0 : b.size();
        for (int i = 0; i < na || i < nb; i++) {
            if (i < na) res.add(a.get(i));
            if (i < nb) res.add(b.get(i));
        }
        return res;
    }

    // task 64
    public static <T> List<T> rot(List<T> l, int n) {
        List<T> res = new ArrayList<T>();
        if (l == null || l.isEmpty()) return res;
        int sz = l.size();
        int k = ((n % sz) + sz) % sz; // n can be negative
        res.addAll(l.subList(sz - k, sz));
        res.addAll(l.subList(0, sz - k));
        return res;
    }

    // task 65
    public <T> List<T> getPg(List<T> l, int pg, int sz) {
        // pg is 1 based
        if (l == null || pg < 1 || sz < 1) return new ArrayList<T>();
        long from = (long) (pg - 1) * sz;
        if (from >= l.size()) return new ArrayList<T>();
        long to = from + sz;
        if (to > l.size()) to = l.size();
        return new ArrayList<T>(l.subList((int) from, (int) to));
    }

    // task 66
    public static <T> List<T> pickN(List<T> l, int n) {
        List<T> res = new ArrayList<T>();
        if (l == null) return res;
        List<T> tmp = new ArrayList<T>(l);
        while (res.size() < n && !tmp.isEmpty()) {
            res.add(tmp.remove(RND.nextInt(tmp.size())));
        }
        return res;
    }

    // task 67
    public static <T> List<List<T>> perms(List<T> l) {
        List<List<T>> res = new ArrayList<List<T>>();
        if (l == null || l.isEmpty()) {
            res.add(new ArrayList<T>());
            return res;
        }
        T h = l.get(0);
        for (List<T> p : perms(l.subList(1, l.size()))) {
            for (int i = 0; i <= p.size(); i++) {
                List<T> t = new ArrayList<T>(p);
                t.add(i, h);
                res.add(t);
            }
        }
        return res;
    }

    // task 68
    public static <T> List<List<T>> allSubs(List<T> l) {
        int n = l == null ? 0 : l.size();
        if (n > 30) throw new IllegalArgumentException("too big");
        List<List<T>> res = new ArrayList<List<T>>();
        for (int m = 0; m < (1 << n); m++) {
            List<T> s = new ArrayList<T>();
            for (int i = 0; i < n; i++) {
                if ((m & (1 << i)) != 0) s.add(l.get(i));
            }
            res.add(s);
        }
        return res;
    }

    // task 69
    public <T> List<List<T>> xProd(List<List<T>> ls) {
        List<List<T>> res = new ArrayList<List<T>>();
        if (ls == null || ls.isEmpty()) {
            res.add(new ArrayList<T>());
            return res;
        }
        List<List<T>> rest = xProd(ls.subList(1, ls.size()));
        for (T o : ls.get(0)) {
            for (List<T> r : rest) {
                List<T> t = new ArrayList<T>();
                t.add(o);
                t.addAll(r);
                res.add(t);
            }
        }
        return res;
    }

    // task 70
    public static <T> List<List<T>> rows2cols(List<List<T>> rows) {
        List<List<T>> cols = new ArrayList<List<T>>();
        if (rows == null) return cols;
        for (List<T> r : rows) {
            for (int j = 0; j < r.size(); j++) {
                if (cols.size() <= j) cols.add(new ArrayList<T>());
                cols.get(j).add(r.get(j));
            }
        }
        return cols;
    }

    // task 71
    public static <T> List<List<T>> sieve(List<T> l, Predicate<T> p) {
        List<T> yes = new ArrayList<T>();
        List<T> no = new ArrayList<T>();
        if (l != null) {
            for (T o : l) {
                if (p.test(o)) yes.add(o);
                else no.add(o);
            }
        }
        List<List<T>> res = new ArrayList<List<T>>(2);
        res.add(yes);
        res.add(no);
        return res;
    }

    // task 72
    public static <T extends Comparable<T>> List<T> mrg(List<T> a, List<T> b) {
        if (a == null) a = Collections.emptyList();
        if (b == null) b = Collections.emptyList();
        List<T> res = new ArrayList<T>(a.size() + b.size());
        int i = 0, j = 0;
        while (i < a.size() && j < b.size()) {
            if (a.get(i).compareTo(b.get(j)) <= 0) res.add(a.get(i++));
            else res.add(b.get(j++));
        }
        while (i < a.size()) res.add(a.get(i++));
        while (j < b.size()) res.add(b.get(j++));
        return res;
    }

    // task 73
    public <T> List<T> depOrder(Map<T, List<T>> deps) {
        if (deps == null) return new ArrayList<T>();
        Set<T> todo = new LinkedHashSet<T>(deps.keySet());
        for (List<T> l : deps.values()) {
            if (l != null) todo.addAll(l);
        }
        Set<T> done = new LinkedHashSet<T>();
        while (!todo.isEmpty()) {
            for (T n : todo) {
                List<T> d = deps.get(n);
                if (d == null || done.containsAll(d)) done.add(n);
            }
            if (!todo.removeAll(done)) throw new IllegalStateException("cycle: " + todo);
        }
        return new ArrayList<T>(done);
    }

    // task 74
    public static <T> Set<T> walk(Map<T, List<T>> g, T st) {
        Set<T> vis = new HashSet<T>();
        if (g == null || st == null) return vis;
        Stack<T> stk = new Stack<T>();
        stk.push(st);
        while (!stk.empty()) {
            T n = stk.pop();
            if (vis.contains(n)) continue;
            vis.add(n);
            List<T> adj = g.get(n);
            if (adj != null) stk.addAll(adj);
        }
        return vis;
    }

    // task 75
    public static <T> Callable<T> once(final Callable<T> c) {
        if (c == null) return null;
        return new Callable<T>() {
            private T val;
            private boolean init;

            public synchronized T call() throws Exception {
                if (!init) {
                    val = c.call();
                    init = true;
                }
                return val;
            }
        };
    }

    // task 76
    public <T> T doTimed(Callable<T> c, long ms) throws Exception {
        ExecutorService ex = Executors.newSingleThreadExecutor();
        Future<T> f = ex.submit(c);
        try {
            return f.get(ms, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            f.cancel(true);
            throw e;
        } finally {
            ex.shutdownNow();
        }
    }

    // task 77
    public static boolean waitFor(Callable<Boolean> c, long ms) throws Exception {
        long t0 = System.currentTimeMillis();
        while (true) {
            if (Boolean.TRUE.equals(c.call())) return true;
            if (System.currentTimeMillis() - t0 >= ms) return false;
            Thread.sleep(100);
        }
    }

    // task 78
    public void stopPool(ExecutorService ex) {
        if (ex == null) return;
        ex.shutdown();
        try {
            if (!ex.awaitTermination(30, TimeUnit.SECONDS)) {
                ex.shutdownNow();
            }
        } catch (InterruptedException e) {
            ex.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    // task 79
    public static Throwable getRoot(Throwable t) {
        if (t == null) return null;
        int n = 0;
        while (t.getCause() != null && n++ < 1000) { // guard against loops
            t = t.getCause();
        }
        return t;
    }

    // task 80
    public static String ex2str(Throwable t) {
        if (t == null) return "";
        StringWriter sw = new StringWriter();
        PrintWriter pw = new PrintWriter(sw);
        t.printStackTrace(pw);
        pw.close();
        return sw.toString();
    }

    // task 81
    public static String slurp(InputStream is) throws IOException {
        if (is == null) return null;
        ByteArrayOutputStream bos = new ByteArrayOutputStream();
        byte[] buf = new byte[BUF_SZ];
        int n;
        while ((n = is.read(buf)) != -1) {
            bos.write(buf, 0, n);
        }
        return bos.toString(ENC);
    }

    // task 82
    public static boolean rmDir(File f) {
        if (f == null) return false;
        if (f.isDirectory() && !Files.isSymbolicLink(f.toPath())) {
            File[] fs = f.listFiles();
            if (fs != null) {
                for (int i = 0; i < fs.length; i++) rmDir(fs[i]);
            }
        }
        return f.delete();
    }

    // task 83
    public void xcopy(File src, File dst) throws IOException {
        if (src == null || dst == null) return;
        if (src.isDirectory()) {
            if (!dst.exists() && !dst.mkdirs()) throw new IOException("cant create " + dst);
            String[] nms = src.list();
            if (nms == null) throw new IOException("cant list " + src);
            for (String nm : nms) {
                xcopy(new File(src, nm), new File(dst, nm));
            }
            return;
        }
        try (InputStream in = new FileInputStream(src); OutputStream out = new FileOutputStream(dst)) {
            byte[] buf = new byte[BUF_SZ];
            int n;
            while ((n = in.read(buf)) > 0) out.write(buf, 0, n);
        }
    }

    // task 84
    public static long du(File d) {
        if (d == null) return 0;
        File[] fs = d.listFiles();
        if (fs == null) return d.length();
        long sz = 0;
        for (int i = 0; i < fs.length; i++) {
            sz += fs[i].isDirectory() ? du(fs[i]) : fs[i].length();
        }
        return sz;
    }

    // task 85
    public List<File> scanDir(File d, String ext) {
        List<File> res = new ArrayList<File>();
        File[] fs = d == null ? null : d.listFiles();
        if (fs == null) return res;
        for (File f : fs) {
            if (f.isDirectory()) {
                res.addAll(scanDir(f, ext));
            } else if (f.getName().endsWith("." + ext)) {
                res.add(f);
            }
        }
        return res;
    }

    // task 86
    public static void explode(File zip, File dir) throws IOException {
        String base = dir.getCanonicalPath() + File.separator;
        byte[] buf = new byte[BUF_SZ];
        try (ZipInputStream zis = new ZipInputStream(new FileInputStream(zip))) {
            ZipEntry ze;
            while ((ze = zis.getNextEntry()) != null) {
                File f = new File(dir, ze.getName());
                if (!(f.getCanonicalPath() + File.separator).startsWith(base)) throw new IOException("bad entry " + ze);
                if (ze.isDirectory()) {
                    f.mkdirs();
                    continue;
                }
                f.getParentFile().mkdirs();
                try (FileOutputStream fos = new FileOutputStream(f)) {
                    int n;
                    while ((n = zis.read(buf)) > 0) fos.write(buf, 0, n);
                }
            }
        }
    }

    // task 87
    public static byte[] gz(byte[] b) throws IOException {
        if (b == null) return null;
        ByteArrayOutputStream bos = new ByteArrayOutputStream();
        GZIPOutputStream gos = new GZIPOutputStream(bos);
        try {
            gos.write(b, 0, b.length);
        } finally {
            gos.close();
        }
        return bos.toByteArray();
    }

    // task 88
    public static byte[] ungz(byte[] b) throws IOException {
        if (b == null) return null;
        GZIPInputStream gis = new GZIPInputStream(new ByteArrayInputStream(b));
        ByteArrayOutputStream bos = new ByteArrayOutputStream();
        try {
            byte[] buf = new byte[BUF_SZ];
            int n;
            while ((n = gis.read(buf)) != -1) bos.write(buf, 0, n);
        } finally {
            gis.close();
        }
        return bos.toByteArray();
    }

    // task 89
    public void safeSave(File f, byte[] data) throws IOException {
        if (f == null || data == null) throw new IllegalArgumentException("null arg");
        File tmp = File.createTempFile("sav", ".tmp", f.getAbsoluteFile().getParentFile());
        try {
            try (FileOutputStream fos = new FileOutputStream(tmp)) {
                fos.write(data);
                fos.getFD().sync();
            }
            // renameTo wont overwrite on windows
            Files.move(tmp.toPath(), f.toPath(), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            tmp.delete();
        }
    }

    // task 90
    public Properties getProps(String nm) throws IOException {
        InputStream is = getClass().getClassLoader().getResourceAsStream(nm);
        if (is == null) throw new FileNotFoundException(nm + " not on classpath");
        Properties p = new Properties();
        try {
            p.load(is);
        } finally {
            is.close();
        }
        return p;
    }

    // task 91
    public static String calcSig(String msg, String key) {
        if (msg == null || key == null) return null;
        try {
            Mac m = Mac.getInstance("HmacSHA256");
            m.init(new SecretKeySpec(key.getBytes(ENC), "HmacSHA256"));
            byte[] raw = m.doFinal(msg.getBytes(ENC));
            return Base64.getEncoder().encodeToString(raw);
        } catch (GeneralSecurityException | UnsupportedEncodingException e) {
            throw new RuntimeException("hmac failed", e);
        }
    }

    // task 92
    public static Field getFld(Class<?> c, String nm) {
        while (c != null) {
            try {
                return c.getDeclaredField(nm);
            } catch (NoSuchFieldException e) {
                c = c.getSuperclass(); // try parent
            }
        }
        return null;
    }

    // task 93
    public static void flat(String pfx, Map<?, ?> m, Map<String, Object> out) {
        if (m == null) return;
        for (Map.Entry<?, ?> e : m.entrySet()) {
            String k = (pfx == null || pfx.length() == 0) ? "" + e.getKey() : pfx + "." + e.getKey();
            Object v = e.getValue();
            if (v instanceof Map) {
                flat(k, (Map<?, ?>) v, out);
            } else {
                out.put(k, v);
            }
        }
    }

    // task 94
    public List<Integer> expRange(String s) {
        List<Integer> res = new ArrayList<Integer>();
        if (s == null) return res;
        StringTokenizer st = new StringTokenizer(s, ",");
        while (st.hasMoreTokens()) {
            String t = st.nextToken().trim();
            int p = t.indexOf('-');
            if (p > 0) {
                int lo = Integer.parseInt(t.substring(0, p).trim());
                int hi = Integer.parseInt(t.substring(p + 1).trim());
                for (long i = lo; i <= hi; i++) res.add((int) i);
            } else if (t.length() > 0) {
                res.add(Integer.valueOf(t));
            }
        }
        return res;
    }

    // task 95
    public static List<String> tail(String fn, int n) throws IOException {
        LinkedList<String> l = new LinkedList<String>();
        if (fn == null || n <= 0) return l;
        BufferedReader br = new BufferedReader(new InputStreamReader(new FileInputStream(fn), ENC));
        try {
            String ln;
            while ((ln = br.readLine()) != null) {
                l.add(ln);
                if (l.size() > n) l.removeFirst();
            }
        } finally {
            br.close();
        }
        return l;
    }

    // task 96
    public static String xlsCol(int idx) {
        // 0 = A
        String s = "";
        while (idx >= 0) {
            s = (char) ('A' + idx % 26) + s;
            idx = idx / 26 - 1;
        }
        return s;
    }
}
