package mapgrade.scalac

import java.io.File
import java.util.{List => JavaList}

import scala.jdk.CollectionConverters._
import scala.reflect.io.AbstractFile
import scala.tools.asm.ClassReader
import scala.tools.asm.tree.ClassNode

import mapgrade.ScalaCompiler

/** Compiles a program as it is written, and only if that fails, as one for an older Scala or Spark.
  *
  * So a program that compiles under `spark-submit`'s own Scala keeps the meaning that it has there.
  */
final class Driver extends ScalaCompiler {
  override def compile(
      paths: JavaList[String],
      jars: JavaList[String],
      results: ScalaCompiler.Results): Unit = {
    val sources = paths.asScala.toList
    val classPath = jars.asScala.mkString(File.pathSeparator)
    val asWritten = new Attempt(sources, classPath, None)
    val isSettled = asWritten.mistakes.isEmpty || !asWritten.hasParsed
    val last = if (isSettled) asWritten else asOlder(sources, classPath, asWritten.mistakes)
    if (last.mistakes.isEmpty) {
      last.classFiles.foreach(report(_, sources, results))
    } else {
      for (mistake <- shown(asWritten, last)) {
        results.error(mistake.source, mistake.line, mistake.message)
      }
    }
  }

  /** Gives the first attempt as older code that compiles, or else one whose errors to show. */
  private def asOlder(sources: List[String], classPath: String, first: List[Mistake]): Attempt = {
    var known = first
    var attempt = new Attempt(sources, classPath, Some(known))
    // One mistake may have hidden another that can be forgiven too.
    if (!attempt.mistakes.forall(known.contains)) {
      known = (known ++ attempt.mistakes).distinct
      attempt = new Attempt(sources, classPath, Some(known))
    }
    if (attempt.mistakes.exists(_.message.contains("Seq["))) {
      val withAnySeq = new Attempt(sources, classPath, Some(known), withAnySeq = true)
      if (withAnySeq.mistakes.size < attempt.mistakes.size) {
        attempt = withAnySeq
      }
    }
    attempt
  }

  /** Lists what is wrong even for an older Scala, in words that do not mention our stand-ins. */
  private def shown(asWritten: Attempt, last: Attempt): List[Mistake] = {
    val remaining = last.mistakes.map { mistake =>
      asWritten.mistakes
        .find(first => first.source == mistake.source && first.offset == mistake.offset)
        .getOrElse(mistake)
    }
    last.droppedImports.filter(_.mayExplain(remaining)).map(_.mistake) ++ remaining
  }

  private def report(
      file: AbstractFile,
      sources: List[String],
      results: ScalaCompiler.Results): Unit = {
    val code = file.toByteArray
    val head = new ClassNode()
    new ClassReader(code).accept(head, ClassReader.SKIP_CODE)
    val source = sources.find(new File(_).getName == head.sourceFile).getOrElse(sources.head)
    results.classFile(head.name.replace('/', '.'), source, code)
  }
}
