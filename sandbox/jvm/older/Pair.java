package javafx.util;

import java.io.Serializable;
import java.util.Objects;

/** Two values. Oracle's Java 8 had a class of this name, which programs use without JavaFX. */
public class Pair<K, V> implements Serializable {
  private static final long serialVersionUID = 1;

  private final K key;
  private final V value;

  public Pair(K key, V value) {
    this.key = key;
    this.value = value;
  }

  public K getKey() {
    return key;
  }

  public V getValue() {
    return value;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Pair
        && Objects.equals(key, ((Pair<?, ?>) other).key)
        && Objects.equals(value, ((Pair<?, ?>) other).value);
  }

  /** Java 8's number, since the order of a HashMap of pairs depends on it. */
  @Override
  public int hashCode() {
    return 13 * Objects.hashCode(key) + Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return key + "=" + value;
  }
}
