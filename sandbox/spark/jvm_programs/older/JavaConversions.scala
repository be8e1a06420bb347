package scala.collection

import java.{lang => jl, util => ju}

import scala.jdk.CollectionConverters._

/** Turns Java's collections into Scala's and back, unasked, as until Scala 2.13. */
object JavaConversions extends JavaListsAsSeqs {
  implicit def asScalaIterator[A](from: ju.Iterator[A]): Iterator[A] = from.asScala
  implicit def enumerationAsScalaIterator[A](from: ju.Enumeration[A]): Iterator[A] = from.asScala
  implicit def iterableAsScalaIterable[A](from: jl.Iterable[A]): Iterable[A] = from.asScala
  implicit def collectionAsScalaIterable[A](from: ju.Collection[A]): Iterable[A] = from.asScala
  implicit def asScalaBuffer[A](from: ju.List[A]): mutable.Buffer[A] = from.asScala
  implicit def asScalaSet[A](from: ju.Set[A]): mutable.Set[A] = from.asScala
  implicit def mapAsScalaMap[K, V](from: ju.Map[K, V]): mutable.Map[K, V] = from.asScala
  implicit def propertiesAsScalaMap(from: ju.Properties): mutable.Map[String, String] = from.asScala

  implicit def asJavaIterator[A](from: Iterator[A]): ju.Iterator[A] = from.asJava
  implicit def asJavaIterable[A](from: Iterable[A]): jl.Iterable[A] = from.asJava
  implicit def asJavaCollection[A](from: Iterable[A]): ju.Collection[A] = from.asJavaCollection
  implicit def bufferAsJavaList[A](from: mutable.Buffer[A]): ju.List[A] = from.asJava
  implicit def seqAsJavaList[A](from: Seq[A]): ju.List[A] = from.asJava
  implicit def mutableSetAsJavaSet[A](from: mutable.Set[A]): ju.Set[A] = from.asJava
  implicit def setAsJavaSet[A](from: Set[A]): ju.Set[A] = from.asJava
  implicit def mutableMapAsJavaMap[K, V](from: mutable.Map[K, V]): ju.Map[K, V] = from.asJava
  implicit def mapAsJavaMap[K, V](from: Map[K, V]): ju.Map[K, V] = from.asJava
}

/** For where a `Seq` is wanted, which a buffer no longer is. Being inherited, it is tried last. */
sealed trait JavaListsAsSeqs {
  implicit def javaListAsSeq[A](from: ju.List[A]): immutable.Seq[A] =
    mapgrade.older.Predef.olderSeq(from.asScala)
}
