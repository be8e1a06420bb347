package mapgrade.scalac

import java.io.File
import java.nio.file.{Files, Paths}
import java.util.{List => JavaList}

import scala.jdk.CollectionConverters._
import scala.reflect.internal.util.BatchSourceFile
import scala.reflect.io.{AbstractFile, VirtualDirectory}
import scala.tools.asm.ClassReader
import scala.tools.asm.tree.ClassNode
import scala.tools.nsc.Settings
import scala.tools.nsc.reporters.StoreReporter

import mapgrade.ScalaCompiler

/** One error, at an offset in a source. */
final case class Mistake(source: String, offset: Int, line: Int, message: String)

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
    val last =
      if (asWritten.mistakes.isEmpty || !asWritten.hasParsed) asWritten
      else new Attempt(sources, classPath, Some(asWritten.mistakes))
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
    val source = sources.find(_.endsWith("/" + head.sourceFile)).getOrElse(sources.head)
    results.classFile(head.name.replace('/', '.'), source, code)
  }
}

/** One run of the compiler. Given the mistakes of an earlier one, it reads the code as older. */
private final class Attempt(
    sources: List[String],
    classPath: String,
    earlier: Option[List[Mistake]]) {
  private val folder = new VirtualDirectory("classes", None)
  private val settings = new Settings()
  settings.processArgumentString("-nowarn -language:_ -Yrangepos -Xmaxerrs 1000")
  settings.classpath.value = classPath
  settings.outputDirs.setSingleOutput(folder)
  if (earlier.isDefined) {
    settings.imports.value = List(
      "java.lang",
      "scala",
      "scala.Predef",
      "scala.collection.parallel.CollectionConverters",
      "mapgrade.older.Predef")
  }
  private val reporter = new StoreReporter(settings)
  private val compiler = new Compiler(settings, reporter, isOlder = earlier.isDefined)
  private val run = new compiler.Run()
  private val units = sources.map { path =>
    val text = Files.readString(Paths.get(path))
    val unit = new compiler.CompilationUnit(new BatchSourceFile(path, text))
    unit.body = compiler.newUnitParser(unit).smartParse()
    unit
  }

  val hasParsed: Boolean = !reporter.hasErrors

  val droppedImports: List[DroppedImport] = earlier.toList.flatMap { mistakes =>
    units.flatMap { unit =>
      val syntax = new compiler.OlderSyntax(mistakes.filter(_.source == unit.source.path))
      unit.body = syntax.transform(unit.body)
      syntax.dropped
    }
  }

  if (hasParsed) {
    run.compileUnits(units, run.parserPhase)
  }

  val mistakes: List[Mistake] =
    reporter.infos.toList.filter(_.severity == reporter.ERROR).map { error =>
      if (error.pos.isDefined) {
        Mistake(error.pos.source.path, error.pos.point, error.pos.line, error.msg)
      } else {
        Mistake("", 0, 0, error.msg)
      }
    }

  def classFiles: List[AbstractFile] = filesIn(folder)

  private def filesIn(file: AbstractFile): List[AbstractFile] =
    if (file.isDirectory) file.iterator.toList.sortBy(_.name).flatMap(filesIn) else List(file)
}
