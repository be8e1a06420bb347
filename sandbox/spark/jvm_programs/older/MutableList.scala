package scala.collection.mutable

/** The list that could grow at its end, until Scala 2.13. */
final class MutableList[A] extends ArrayBuffer[A] {
  def get(index: Int): Option[A] = lift(index)

  override protected def stringPrefix: String = "MutableList"
}

object MutableList {
  def apply[A](elements: A*): MutableList[A] = empty[A] ++= elements

  def empty[A]: MutableList[A] = new MutableList[A]

  /** What is made of one, as by `filter`, was a `MutableList` too. */
  implicit def fromBuffer[A](buffer: ArrayBuffer[A]): MutableList[A] = empty[A] ++= buffer
}
