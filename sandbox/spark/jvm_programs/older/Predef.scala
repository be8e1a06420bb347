package mapgrade.older

import scala.collection.{SeqFactory, immutable, mutable}

import org.apache.spark.sql.{DatasetHolder, Encoder, SparkSession}
import org.apache.spark.{Accumulator, AccumulatorParam, SparkContext}

/** What every file of an older program imports. Each name is ours, so that nothing hides it. */
object Predef {
  /** In Scala 2.12 a buffer was a `Seq`. As there, it is not copied. */
  implicit def olderSeq[A](elements: collection.Seq[A]): Seq[A] = new SeqOf(elements)

  implicit def olderToDataset[A: Encoder](elements: mutable.Seq[A]): DatasetHolder[A] =
    SparkSession.active.implicits.localSeqToDatasetHolder(elements.toSeq)

  implicit def olderDoubleOrder(unused: Ordering.Double.type): Ordering[Double] =
    Ordering.Double.IeeeOrdering

  implicit def olderFloatOrder(unused: Ordering.Float.type): Ordering[Float] =
    Ordering.Float.IeeeOrdering

  implicit final class OlderArray[A](private val array: Array[A]) extends AnyVal {
    def deep: IndexedSeq[Any] = new immutable.AbstractSeq[Any] with IndexedSeq[Any] {
      override def length: Int = array.length
      override def apply(index: Int): Any = array(index) match {
        case inner: Array[_] => inner.deep
        case other => other
      }
      override def className: String = "Array"
    }
  }

  implicit final class OlderSparkContext(private val context: SparkContext) extends AnyVal {
    def accumulator[A: AccumulatorParam](start: A, name: String = null): Accumulator[A] = {
      val made = new Accumulator(start, implicitly[AccumulatorParam[A]])
      context.register(made, name)
      made
    }
  }
}

private final class SeqOf[A](elements: collection.Seq[A])
    extends immutable.AbstractSeq[A]
    with Serializable {
  override def apply(index: Int): A = elements(index)
  override def length: Int = elements.length
  override def iterator: Iterator[A] = elements.iterator
  override def iterableFactory: SeqFactory[Seq] = Vector
  override def toString: String = elements.toString
}
