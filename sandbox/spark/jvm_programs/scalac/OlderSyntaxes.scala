package mapgrade.scalac

import scala.tools.nsc.Global

/** An import that named nothing. `names` are what it would have given, or none for a wildcard. */
final case class DroppedImport(mistake: Mistake, names: List[String]) {
  def mayExplain(others: List[Mistake]): Boolean =
    names.isEmpty || others.exists(_.message.split("[^\\w$]+").exists(names.contains))
}

/** The part of the compiler that rewrites what only an older Scala or Spark would take. */
trait OlderSyntaxes extends Global {
  protected def calls: Tree = q"_root_.mapgrade.older.Calls"

  /** Rewrites one file's tree, given the mistakes that it had as it was written. */
  final class OlderSyntax(mistakes: List[Mistake]) extends Transformer {
    var dropped: List[DroppedImport] = Nil

    override def transform(tree: Tree): Tree = super.transform(tree) match {
      case clause: Import => withoutWhatIsAbsent(clause)
      case other => rewritten.lift(other).fold(other)(atPos(tree.pos.focus)(_))
    }

    private val rewritten: PartialFunction[Tree, Tree] = {
      case TypeApply(to @ Select(_, TermName("to")), List(collection: RefTree)) =>
        Apply(to, List(RefTree(collection.qualifier, collection.name.toTermName)))

      case Apply(Apply(Select(elements, method), arguments), List(argument))
          if isNamed(argument, "breakOut") =>
        q"$calls.breakOut($elements.iterator.${method.toTermName}(..$arguments))"

      // Spark 4 has made the class abstract.
      case Apply(Select(New(created), _), List(context)) if isNamed(created, "SQLContext") =>
        val sql = q"_root_.org.apache.spark.sql"
        q"new $sql.classic.SQLContext($context): ${sql.duplicate}.SQLContext"
    }

    private def isNamed(tree: Tree, name: String): Boolean = tree match {
      case reference: RefTree => reference.name.toString == name
      case _ => false
    }

    /** Drops what editors leave, which may name anything on the student's machine. */
    private def withoutWhatIsAbsent(clause: Import): Tree = {
      val from = clause.expr.pos
      val absentPackage = mistakes.find(each => from.start <= each.offset && each.offset < from.end)
      val kept = clause.selectors.filter { selector =>
        val mistake = absentPackage.orElse(mistakes.find(_.offset == selector.namePos))
        val names = if (selector.isWildcard) Nil else List(selector.rename.decoded)
        dropped ++= mistake.map(DroppedImport(_, names))
        mistake.isEmpty
      }
      if (kept.isEmpty) EmptyTree else treeCopy.Import(clause, clause.expr, kept)
    }
  }
}
