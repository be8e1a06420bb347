package delay;

import java.util.Map;

public class Utils {
    public static boolean isInteger(String s) {
        try {
            Integer.parseInt(s);
            return true;
        } catch (Exception e) {
            return false;
        }
    }

    public static String round2(double x) {
        long cents = Math.round(x * 100);
        return cents / 100 + "." + (cents % 100 < 10 ? "0" : "") + cents % 100;
    }

    public static void bump(Map<String, Integer> map, String key, int by) {
        Integer old = map.get(key);
        map.put(key, old == null ? by : old + by);
    }
}
