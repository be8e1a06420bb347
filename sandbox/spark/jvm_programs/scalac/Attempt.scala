package mapgrade.scalac

import java.nio.file.{Files, Paths}

import scala.reflect.internal.util.BatchSourceFile
import scala.reflect.io.{AbstractFile, VirtualDirectory}
import scala.tools.nsc.Settings
import scala.tools.nsc.reporters.StoreReporter

/** One error, at an offset in a source. */
final case class Mistake(source: String, offset: Int, line: Int, message: String)

/** One run of the compiler. Given the mistakes of an earlier one, it reads the code as older. */
private final class Attempt(
    sources: List[String],
    classPath: String,
    earlier: Option[List[Mistake]],
    withAnySeq: Boolean = false) {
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
      "mapgrade.older.Predef") ++ Option.when(withAnySeq)("mapgrade.older.AnySeq")
  }
  private val reporter = new StoreReporter(settings)
  private val compiler = new Compiler(settings, reporter, isOlder = earlier.isDefined)
  private val run = new compiler.Run()
  private val units = sources.map { path =>
    val text = Files.readString(Paths.get(path)).toCharArray
    val unit = new compiler.CompilationUnit(new BatchSourceFile(AbstractFile.getFile(path), text))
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
