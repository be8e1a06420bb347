package mapgrade;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One line of the form "name?key=value&amp;key=value", in which a key may come several times. */
final class Request {
  final String name;
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  Request(String line) {
    String[] parts = line.split("\\?", 2);
    name = parts[0];
    if (parts.length == 2 && !parts[1].isEmpty()) {
      for (String pair : parts[1].split("&")) {
        String[] sides = pair.split("=", 2);
        with(decoded(sides[0]), decoded(sides[1]));
      }
    }
  }

  Request with(String key, Object value) {
    values.computeIfAbsent(key, unused -> new ArrayList<>()).add(value.toString());
    return this;
  }

  List<String> all(String key) {
    return values.getOrDefault(key, List.of());
  }

  String one(String key) {
    return all(key).get(0);
  }

  int number(String key) {
    return Integer.parseInt(one(key));
  }

  /** Gives the first value of every key. */
  Map<String, String> asMap() {
    Map<String, String> firsts = new LinkedHashMap<>();
    values.forEach((key, all) -> firsts.put(key, all.get(0)));
    return firsts;
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }
}
