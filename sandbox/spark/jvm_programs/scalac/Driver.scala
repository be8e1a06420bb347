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
    def asOlder(known: List[Mistake]) = new Attempt(sources, classPath, Some(known))
    var last = asWritten
    if (asWritten.mistakes.nonEmpty && asWritten.hasParsed) {
      last = asOlder(asWritten.mistakes)
      // One mistake may have hidden another that can be forgiven too.
      if (!last.mistakes.forall(asWritten.mistakes.contains)) {
        last = asOlder((asWritten.mistakes ++ last.mistakes).distinct)
      }
    }
    if (last.mistakes.isEmpty) {
      last.classFiles.foreach(report(_, sources, results))
    } else {
      for (mistake <- shown(asWritten, last)) {
        results.error(mistake.source, mistake.line, mistake.message)
      }
    }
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
