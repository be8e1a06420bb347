object Q1 {
  def main(args: Array[String]): Unit = println(notWrittenYet)
}
