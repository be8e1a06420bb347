from mrjob.job import MRJob
from mrjob.protocol import TextValueProtocol
class F(MRJob):
	OUTPUT_PROTOCOL=TextValueProtocol
	def mapper(self,k,l):
		if ',quay,' in l: yield k,l.upper()
if __name__=='__main__':
	F.run()
