package mapgrade.scalac

import scala.tools.nsc.Global

/** An import that named nothing. `names` are what it would have given, or none for a wildcard. */
final case class DroppedImport(mistake: Mistake, names: List[String]) {
  def mayExplain(others: List[Mistake]): Boolean =
    names.isEmpty || others.exists(_.message.split("[^\\w$]+").exists(names.contains))
}

/** The part of the compiler that rewrites what only an older Scala or Spark would take. */
trait OlderSyntaxes extends Global {
  private val Spark = "org.apache.spark"
  private val Ambiguous = "reference to (\\w+) is ambiguous".r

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
        // As a value of its own, it has this very type, whichever is expected.
        val factory = RefTree(collection.qualifier, collection.name.toTermName)
        q"{ val converted$$ = $to($factory); converted$$ }"

      case Apply(Apply(Select(elements, method), arguments), List(argument))
          if isNamed(argument, "breakOut") =>
        q"$calls.breakOut($elements.iterator.${method.toTermName}(..$arguments))"

      // Spark 4 has made the class abstract.
      case Apply(Select(New(created), _), List(context)) if isNamed(created, "SQLContext") =>
        val sql = q"_root_.org.apache.spark.sql"
        q"new $sql.classic.SQLContext($context): ${sql.duplicate}.SQLContext"

      // Since Scala 2.12, a function there could also be meant for the method of Java programs.
      case Apply(Select(table, TermName("foreachPartition")), List(function: Function))
          if mistakesIn(function).exists(_.message.startsWith("missing parameter type")) =>
        q"$table.rdd.foreachPartition($function)"
    }

    private def mistakesIn(tree: Tree): List[Mistake] =
      if (!tree.pos.isDefined) Nil
      else mistakes.filter(each => tree.pos.start <= each.offset && each.offset < tree.pos.end)

    private def isNamed(tree: Tree, name: String): Boolean = tree match {
      case reference: RefTree => reference.name.toString == name
      case _ => false
    }

    /** Drops what editors leave, which may name anything on the student's machine. */
    private def withoutWhatIsAbsent(clause: Import): Tree = {
      val absentPackage = mistakesIn(clause.expr).headOption
      val kept = clause.selectors.filter { selector =>
        val mistake = absentPackage.orElse(mistakes.find(_.offset == selector.namePos))
        val names = if (selector.isWildcard) Nil else List(selector.rename.decoded)
        dropped ++= mistake.map(DroppedImport(_, names))
        mistake.isEmpty
      }
      if (kept.isEmpty) EmptyTree else treeCopy.Import(clause, clause.expr, hidden(clause) ++ kept)
    }

    /** Keeps names out of a wildcard import where Spark has since added one that clashes.
      *
      * Most often that is the package `org.apache.spark.udf`, beside the function `udf`.
      */
    private def hidden(clause: Import): List[ImportSelector] = {
      def blames(mistake: Mistake, from: String) = mistake.message.contains(s"import $from._")
      val from = clause.expr.toString
      val names = for {
        mistake <- mistakes
        if from.startsWith(Spark) && clause.selectors.exists(_.isWildcard) && blames(mistake, from)
        if from == Spark || !blames(mistake, Spark)
        found <- Ambiguous.findPrefixMatchOf(mistake.message)
      } yield TermName(found.group(1))
      names.distinct.map(ImportSelector(_, -1, termNames.WILDCARD, -1))
    }
  }
}
