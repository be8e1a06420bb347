package mapgrade.scalac

import scala.tools.nsc.reporters.Reporter
import scala.tools.nsc.typechecker.Analyzer
import scala.tools.nsc.{Global, Mode, Settings}

/** Scala's compiler, which replaces a few calls once it knows their types. */
final class Compiler(settings: Settings, reporter: Reporter, isOlder: Boolean)
    extends Global(settings, reporter)
    with OlderSyntaxes { self =>

  override lazy val analyzer = new { val global: self.type = self } with Analyzer {
    override def newTyper(context: Context): Typer = new Typer(context) {
      override protected def adapt(tree: Tree, mode: Mode, pt: Type, original: Tree): Tree =
        replacementOf(tree) match {
          case Some(call) => typed(atPos(tree.pos.focus)(call), mode, pt)
          case None => super.adapt(tree, mode, pt, original)
        }
    }
  }

  /** Marks a call that its replacement contains, which must not be replaced again. */
  private case object Wrapped

  private def replacementOf(tree: Tree): Option[Tree] = tree match {
    case _: Apply | _: TypeApply if !isPastTyper && isWhole(tree) => replacements.lift(tree)
    case _ => None
  }

  private def isWhole(call: Tree): Boolean =
    call.symbol != null && call.tpe != null && !call.hasAttachment[Wrapped.type]

  private val replacements: PartialFunction[Tree, Tree] = {
    // Calls of System.exit are then pointed at ours, as a Java program's are.
    case call @ Apply(_, arguments) if is(call, "exit") && isOfSys(call.symbol) =>
      val status = arguments.headOption.getOrElse(q"0")
      q"{ _root_.java.lang.System.exit($status); throw null }"

    // Spark hands over an array column as a mutable Seq, which in Scala 2.12 was a `Seq`.
    case call: Apply if is(call, "getAs") && isOfRow(call.symbol) && givesSeq(call) =>
      q"$calls.asSeq[${call.tpe}](${call.updateAttachment(Wrapped)})"
    case cast @ TypeApply(Select(value, _), _) if is(cast, "asInstanceOf") && givesSeq(cast) =>
      q"$calls.asSeq[${cast.tpe}]($value)"

    // In Scala 2.12, `mapValues` and `filterKeys` gave a Map.
    case call: Apply if isOlder && isMapView(call.tpe) && isOfMap(call) =>
      q"$calls.asMap(${call.updateAttachment(Wrapped)})"
  }

  private def is(call: Tree, name: String): Boolean = call.symbol.name.toString == name

  private def isOfSys(method: Symbol): Boolean = method.owner.fullName == "scala.sys.package"

  private def isOfRow(method: Symbol): Boolean = method.owner.fullName == "org.apache.spark.sql.Row"

  private def givesSeq(call: Tree): Boolean = call.tpe.typeSymbol == definitions.SeqClass

  private def isMapView(result: Type): Boolean =
    result.typeSymbol.fullName == "scala.collection.MapView"

  private def isOfMap(call: Tree): Boolean =
    (is(call, "mapValues") || is(call, "filterKeys")) &&
      call.symbol.owner.fullName == "scala.collection.MapOps"
}
