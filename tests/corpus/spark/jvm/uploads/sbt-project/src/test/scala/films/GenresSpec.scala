package films

import org.scalatest.FunSuite

class GenresSpec extends FunSuite {
  test("nothing yet") { assert(Genres != null) }
}
