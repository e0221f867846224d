package probe;

import static java.lang.Math.max;

import java.util.*;

/** Keeps the stock of a shop. It has what utility methods lack: state, supertypes, annotations and logging. */
public class Probe extends Store implements Runnable {
    private static final Logger LOG = Logger.getLogger("stock");
    private static final int PAGE = 1 << 10;
    private final Map<String, Order> orders = new HashMap<>();
    private int reserved;

    /** Reserves the stock of an order. */
    @Transactional(timeout = 30)
    public int reserve(Order order, java.util.List<Item> items) {
        Objects.requireNonNull(order, "no order was given");
        for (Item item : items) {
            if (item.getCount() > PAGE) throw new IllegalStateException("too many of " + item);
            LOG.info("Reserving " + item);
            this.reserved += max(item.getCount(), 1) * weightOf(item);
        }
        orders.put(order.getId().toUpperCase(Locale.ROOT), order);
        return reserved;
    }

    public int book(Order order, List<Item> goods) {
        goods.stream().filter(good -> good.getCount() < PAGE).forEach(good -> reserved += weightOf(good) * 2);
        if (order instanceof Urgent urgent && urgent.getDays() < 3) orders.put("urgent-" + order.getId(), order);
        return reserved;
    }

    public static int weightOf(Item item) {
        return weightOf(item.getCount(), 'g');
    }

    public static int weightOf(int count, char unit) {
        int weight = 0;
        while (count-- > 0) weight += unit == 'g' ? 250 : unit == 'k' ? 1 : 0x10; // Rounded down.
        return weight > PAGE ? PAGE : weight;
    }

    @Override
    public void run() {
        schedule(new TimerTask() {
            @Override
            public void run() {
                for (Order order : orders.values()) {
                    if (order.isLate() && reserved > 0) reserved -= reserve(order, order.getItems()) % PAGE;
                }
            }
        });
    }
}
