package comp.ass3

import org.apache.spark.SparkContext
import org.apache.spark.SparkConf
import org.apache.spark.graphx._

object SSSP {
	def main(args: Array[String]) {
		val sc = new SparkContext(new SparkConf().setAppName("SSSP").setMaster("local"))
		val source: VertexId = args(1).toLong
		val edges = sc.textFile(args(0)).map(_.split("\t")).map(x => Edge(x(0).toLong, x(1).toLong, 1.0))
		val graph = Graph.fromEdges(edges, 0.0).mapVertices((id, _) => if (id == source) 0.0 else Double.PositiveInfinity)
		val paths = graph.pregel(Double.PositiveInfinity)(
			(id, d, nd) => math.min(d, nd),
			t => if (t.srcAttr + t.attr < t.dstAttr) Iterator((t.dstId, t.srcAttr + t.attr)) else Iterator.empty,
			(a, b) => math.min(a, b))
		paths.vertices.collect.sortBy(_._1).foreach(println)
		println(graph.connectedComponents().vertices.map(_._2).distinct.count)
	}
}
