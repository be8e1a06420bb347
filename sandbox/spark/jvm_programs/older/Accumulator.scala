package org.apache.spark

import org.apache.spark.util.AccumulatorV2

/** The accumulator that `sc.accumulator` gave until Spark 3. */
final class Accumulator[A](start: A, param: AccumulatorParam[A]) extends AccumulatorV2[A, A] {
  private val zero = param.zero(start)
  private var total = start
  /** Spark asks whether a copy is empty, and a type such as Array cannot be compared. */
  private var isUnused = false

  def +=(term: A): Unit = add(term)
  def ++=(term: A): Unit = add(term)
  def localValue: A = total
  def setValue(value: A): Unit = total = value
  def value_=(value: A): Unit = total = value

  override def value: A = total
  override def isZero: Boolean = isUnused
  override def toString: String = String.valueOf(total)
  override def copy(): Accumulator[A] = new Accumulator(total, param)

  override def reset(): Unit = {
    total = param.zero(zero)
    isUnused = true
  }

  override def add(term: A): Unit = {
    total = param.addAccumulator(total, term)
    isUnused = false
  }

  override def merge(other: AccumulatorV2[A, A]): Unit = {
    total = param.addInPlace(total, other.value)
    isUnused = false
  }
}

/** How the values of an `Accumulator` are added. */
trait AccumulatorParam[A] extends Serializable {
  def zero(start: A): A
  def addInPlace(total: A, other: A): A
  def addAccumulator(total: A, term: A): A = addInPlace(total, term)
}

object AccumulatorParam {
  implicit def ofNumbers[A](implicit numbers: Numeric[A]): AccumulatorParam[A] =
    new AccumulatorParam[A] {
      override def zero(start: A): A = numbers.zero
      override def addInPlace(total: A, other: A): A = numbers.plus(total, other)
    }
}
