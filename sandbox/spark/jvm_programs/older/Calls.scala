package mapgrade.older

import scala.collection.immutable.VectorMap
import scala.collection.{Factory, MapView}

/** What our compiler puts in the place of calls that Scala 2.13 has changed. */
object Calls {
  /** Casts to `Seq`, which in Scala 2.12 took mutable ones too. */
  def asSeq[S](value: Any): S = (value match {
    case elements: collection.Seq[_] => elements.toSeq
    case other => other
  }).asInstanceOf[S]

  /** Makes a Map with the view's own order, which a sorted map's must keep. */
  def asMap[K, V](view: MapView[K, V]): Map[K, V] = {
    val entries = view.toVector
    val plain = entries.toMap
    if (plain.keysIterator.sameElements(entries.iterator.map(_._1))) plain
    else VectorMap.from(entries)
  }

  /** Builds whichever collection is expected. */
  def breakOut[A, C](elements: IterableOnce[A])(implicit factory: Factory[A, C]): C =
    factory.fromSpecific(elements)
}
