package mapgrade.older

import org.apache.spark.sql.{DatasetHolder, Encoder}

/** The `Seq` of Scala 2.12, for a program that has buffers deep inside what it declares as one. */
object AnySeq {
  type Seq[+A] = collection.Seq[A]
  type IndexedSeq[+A] = collection.IndexedSeq[A]

  val Seq: collection.Seq.type = collection.Seq
  val IndexedSeq: collection.IndexedSeq.type = collection.IndexedSeq

  implicit def anySeqToDataset[A: Encoder](elements: Seq[A]): DatasetHolder[A] =
    Predef.olderToDataset(elements.toBuffer)
}
