# Everyday idioms with tibbles and verbs, on a list of passengers.
suppressMessages({library(dplyr);library(tidyr);library(tibble);library(forcats);library(purrr)})
ti <- as.data.frame(Titanic) %>% uncount(Freq)
set.seed(1)
ti$Fare <- round(rexp(nrow(ti),1/30),2)
ti$Emb <- sample(c("S","C","",NA),nrow(ti),TRUE)
ti$Name <- paste0("X, ",sample(c("Mr","Mrs","Miss"),nrow(ti),TRUE),". Y")
tb <- as_tibble(ti)
tb %>% group_by(Class,Sex) %>% summarise(n=n(), rate=mean(Survived=="Yes"), f=IQR(Fare)) %>% mutate(p=prop.table(n)) %>% ungroup %>% arrange(-rate) %>% print(n=Inf)
tb %>% count(Emb,Survived) %>% spread(Emb,n)
tb %>% filter(Emb!="") %>% group_by(Emb) %>% summarize(quantile(Fare,.9), sum(Fare>10)/n())
table(tb[,"Class"])
table(tb[,c("Sex","Age")])
mean(tb[,"Fare"])
unlist(tb[1,])
as.numeric(tb[1,"Fare"])
tb[which.max(tb$Fare),]
apply(tb[1:2,],1,paste,collapse="")
tb[tb$Emb=="" & !is.na(tb$Emb),"Emb"] <- "S"
tb$Emb[is.na(tb$Emb)] <- "U"
tb[c(1,2),"Fare"] <- NA
tb[is.na(tb$Fare),]$Fare <- 0
head(tb,3)
tb[,c("Emb","Name")] <- lapply(tb[,c("Emb","Name")],factor)
tb[1:2,]
tb[sapply(tb,is.factor)] <- lapply(tb[sapply(tb,is.factor)],as.integer)
tb[1:2,]
tb[] <- lapply(tb,as.numeric)
tb[1,]
tb[tb==0] <- NA
colSums(is.na(tb))
tb[1,1:2] <- tb[2000,1:2]
tb[1,]
tb[,8] <- 1
tb[1,]
tb[c("a","b")] <- NA
tb[,"a"]<-NULL
names(tb)
tb[[1]] <- NULL
tb[[2]][1] <- 9
tb[1,]
tb[nrow(tb)+1,] <- NA
tail(tb,1)
tb[-(1:2200),2] <- 5
tail(tb,3)
colnames(tb)[1] <- "s x"
tb %>% select(`s x`) %>% slice(1)
rownames(tb) <- paste0("r",1:nrow(tb))
head(tb,1)
rbind(tb[1,],tb[2,])
cbind(tb[1,1:2],k=1)
merge(tb[1,1:2],tb[1,2:3])
ti %>% mutate(Title=gsub("(.*, )|(\\..*)","",Name), Title=recode(Title,Mrs="F",Miss="F",.default="M")) %>% with(table(Title,Sex))
ti %>% select(-Name) %>% group_by(Class) %>% summarise_all(funs(n_distinct))
ti %>% group_by(Class) %>% summarise(across(where(is.factor),~names(which.max(table(.)))))
ti %>% group_by(Class) %>% summarise(m=median(Fare)) %>% as.data.frame() %>% t()
ti %>% group_by(Class) %>% arrange(desc(Fare),.by_group=TRUE) %>% filter(row_number()<=1) %>% select(Fare)
ti %>% group_by(Class) %>% slice(which.max(Fare)) %>% select(1,5)
ti %>% group_by(Class) %>% slice(c(1,n())) %>% dim
ti %>% group_by(cut(Fare,3)) %>% tally()
ti %>% group_by(ti$Sex) %>% summarise(mean(ti$Fare))
ti %>% group_by("Sex") %>% tally
ti %>% select(c("Sex","Fare")) %>% summary
ti %>% dplyr::select(-c("Name",Emb)) %>% sapply(class)
ti %>% select(names(ti)[2:3]) %>% head(1)
ti %>% select(which(sapply(.,is.numeric))) %>% head(1)
ti %>% select(-ncol(.)) %>% head(1)
ti %>% select(order(colnames(.))) %>% head(1)
ti %>% select_if(function(x) mean(is.na(x))<.1) %>% names
ti %>% select_if(sapply(.,is.factor)) %>% names
ti %>% mutate_if(is.character,factor) %>% str
ti %>% rename_all(tolower) %>% names
ti %>% rename("k"=1) %>% names
ti %>% setNames(toupper(names(.))) %>% names
ti %>% mutate(Emb=na_if(Emb,""), Emb=replace_na(Emb,"S"), Emb=fct_infreq(Emb)) %>% count(Emb) %>% mutate(pct=paste0(round(100*n/sum(n),1),"%"))
ti %>% mutate(across(where(is.character),~na_if(.,""))) %>% summarise(across(everything(),~sum(is.na(.)))) %>% glimpse
ti %>% mutate(S=if_else(Survived=="Yes",1,0L), k=ifelse(S==1,Class,NA)) %>% tail(2)
ti %>% count(Class,wt=Fare,sort=TRUE) %>% mutate(Class=reorder(Class,n)) %>% pull(Class)
ti %>% distinct(Class,Sex) %>% mutate(id=row_number(), i=1:n()) %>% tail(2)
ti %>% distinct() %>% nrow
ti %>% count(Class) %>% rename(N=n) %>% add_row(Class="All",N=sum(.$N))
ti %>% count(Class) %>% bind_rows(summarise(.,across(where(is.numeric),sum),across(where(is.factor),~"Total")))
set.seed(2)
sample_n(ti,2)
ti %>% sample_frac(.001)
ti %>% group_by(Sex) %>% sample_n(1)
setdiff(ti[1:3,],ti[2,])
slice_sample(ti,n=2,weight_by=Fare)
ti %>% group_by(Class) %>% summarise(cor(Fare,as.numeric(Survived)), t=t.test(Fare)$p.value, s=shapiro.test(Fare)$statistic)
ti %>% group_by(Sex) %>% summarise(a=table(Survived)[1])
ti %>% group_by(Sex) %>% reframe(a=table(Survived))
ti %>% group_by(Sex) %>% summarise(s=list(summary(Fare)))
ti %>% group_by(Sex) %>% mutate(z=scale(Fare),r=rank(Fare),q=cut(Fare,quantile(Fare),labels=FALSE)) %>% select(z:q) %>% head(2)
ti %>% group_by(Sex) %>% head(2) %>% as.data.frame
ti %>% group_by(Sex) %>% subset(Fare>230)
ti %>% group_by(Sex) %>% .[1:2,"Fare"]
ti %>% group_by(Sex) %>% lm(Fare~Sex,data=.) %>% coef
ti %>% group_by(Sex) %>% transform(k=1) %>% head(1)
ti %>% group_by(Sex) %>% na.omit %>% head(1)
ti %>% group_by(Sex) %>% split(.$Age) %>% map(head,1)
ti %>% group_by(Sex) %>% count() %>% unique
ti %>% separate(Name,c("a","b","c"),sep="[,.] ") %>% head(1)
ti %>% extract(Name,"t","(M[a-z]+)",remove=FALSE) %>% head(1)
ti %>% mutate(v=1,id=row_number()) %>% spread(Class,v,fill=0,sep="_") %>% head(2)
ti %>% head(3) %>% gather(k,v,Class:Sex)
ti %>% keep(is.numeric) %>% gather() %>% head(2)
ti %>% map_dbl(~sum(is.na(.)))
ti %>% map(unique) %>% map_int(length)
ti %>% map_df(~data.frame(c=class(.),n=n_distinct(.)),.id="v")
ti %>% map_chr(class) %>% enframe
ti[1:2] %>% map(table)
ti[1:2] %>% map_dfc(as.numeric) %>% head(1)
crossing(k=1:2,m=c("a","b")) %>% mutate(r=map2_chr(k,m,paste), s=pmap_dbl(list(k,k),sum))
ti %>% filter(Class %in% c("1st"),between(Fare,10,10.2)) %>% nrow
ti %>% filter(grepl("Mrs",Name)|is.na(Emb)) %>% nrow
ti %>% summarise(n(),mean(Fare))
ti %>% summarise(sd=sd(Fare),mean=mean(Fare),cv=sd/mean)
ti %>% arrange(Emb,-Fare) %>% head(2)
ti %>% arrange(across(c(Sex,Fare),desc)) %>% head(1)
ti %>% arrange(desc(Class),desc(Name)) %>% head(1)
ti %>% left_join(count(.,Class),by="Class") %>% head(1)
inner_join(ti[1:2,1:2],tibble(Class="3rd",z=1))
full_join(tibble(k=factor("a")),tibble(k=factor("b")))$k
bind_rows(train=ti[1,1:4],test=ti[2,1:3],.id="set")
bind_cols(ti[1:2,1:2],pred=c(a=1,b=2))
bind_cols(ti[1:2,1:2],c(1,2),matrix(1:2))
bind_rows(lapply(1:2,function(i) c(a=i,b=2)))
bind_rows(list(a=1,b="x"),list(a=2))
bind_rows(NULL,data.frame(),cars[1,])
bind_rows(coef(lm(dist~speed,cars)))
bind_rows(summary(cars$dist))
bind_rows(table(ti$Sex),table(ti$Sex))
as_tibble(ChickWeight)[1:2,]
as_tibble(AirPassengers)[1:2,]
as_tibble(EuStockMarkets)[1:2,]
tibble(t=time(Nile),y=Nile)[1:2,]
as_tibble(summary(lm(dist~speed,cars))$coefficients)
as_tibble(prcomp(cars)$x)[1,]
as_tibble(anova(lm(dist~speed,cars)))
tibble(p=predict(lm(dist~speed,cars))[1:2]) %>% str
as_tibble(state.x77,rownames=NA)[1:2,1:2]
mutate(cars[1:2,],p=predict(lm(dist~speed,cars),cars[1:2,],interval="conf"))
cars %>% mutate(r=resid(lm(dist~speed)),f=fitted(lm(dist~speed))) %>% head(2)
cars %>% mutate(poly(speed,2)) %>% head(1)
cars %>% mutate(l=lag(dist,2,0),d=c(NA,diff(dist)),cm=cummax(dist),w=dist/first(dist)) %>% head(3)
mtcars %>% count(cyl) %>% with(setNames(n,cyl))
mtcars %>% select(1:2) %>% filter(mpg>32)
mtcars %>% mutate(car=rownames(.)) %>% arrange(mpg) %>% select(car,everything()) %>% head(1)
mtcars %>% summarise_all(mean) %>% t
mtcars %>% pivot_longer(-cyl) %>% group_by(name) %>% summarise(across(value,c(mean=mean,sd=sd))) %>% head(2)
mtcars %>% summarise(across(1:2,list(mean,sd)))
mtcars %>% summarise(across(1:2,list(m=mean,s=sd))) %>% pivot_longer(everything(),names_to=c("v",".value"),names_sep="_")
mtcars %>% rowwise %>% mutate(t=sum(c_across(1:3))) %>% select(t) %>% head(1)
all.equal(as_tibble(cars),cars)
identical(as.data.frame(as_tibble(cars)),cars)
dput(as_tibble(cars)[1:2,])
dput(count(cars[1:3,],speed))
dput(as.data.frame(summarise(group_by(cars[1:3,],speed),n=n())))
